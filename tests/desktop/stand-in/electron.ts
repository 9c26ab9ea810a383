// Stands in for 'electron' where its binary cannot be had. Each member is checked against the real declarations,
// and the rules that Electron enforces at run time are enforced here too.
import { fork, type ChildProcess } from 'node:child_process';
import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import vm from 'node:vm';
import type Real from 'electron';

const HOST = fileURLToPath(new URL('utility-host.js', import.meta.url));

/** An emitter with some of the members of `T`, each of its real type. */
const emitter = <T>(members: Partial<T>) => Object.assign(new EventEmitter(), members) as T & EventEmitter;

/** Emits an event that a listener may cancel, and tells whether one did. */
export function isPrevented(target: EventEmitter, name: string): boolean {
  let prevented = false;
  target.emit(name, { preventDefault: () => (prevented = true) });
  return prevented;
}

/** A message box stays open until the test answers it with a button's label, or its signal closes it. */
type Box = Real.MessageBoxOptions & { answer(label: string): void };

export function standIn({ isFirstInstance = true, documents = 'documents' } = {}) {
  const ready = Promise.withResolvers<void>();
  const seen = {
    isReady: false,
    exitStatus: null as number | null,
    lockData: undefined as unknown,
    windows: [] as Window[],
    workers: [] as ChildProcess[],
    utilities: [] as (Real.UtilityProcess & EventEmitter)[],
    relaunches: [] as Real.RelaunchOptions[],
    userData: '',
    boxes: [] as Box[],
    popups: [] as Real.MenuItemConstructorOptions[][],
    schemes: [] as Real.CustomScheme[],
    menu: [] as Real.MenuItemConstructorOptions[],
    errors: [] as string[],
    dialogs: [] as (Real.OpenDialogOptions | Real.SaveDialogOptions)[],
    /** What the user will pick in the next dialogs, one path in each. */
    picks: [] as string[],
  };
  const whenReady = <T>(value: T): T => {
    if (!seen.isReady) throw new Error('Used before the app is ready.');
    return value;
  };

  let isQuitting = false;
  function shutDown(): void {
    if (isPrevented(app, 'will-quit')) isQuitting = false;
    else app.exit(0);
  }

  const app: Real.App & EventEmitter = emitter<Real.App>({
    isPackaged: false,
    whenReady: () => ready.promise,
    getLocale: () => whenReady('en-US'),
    getPath: () => documents,
    setPath(_, folder) {
      if (!path.isAbsolute(folder)) throw new Error('Path must be absolute');
      fs.statSync(folder);
      seen.userData = folder;
    },
    relaunch: (options = {}) => void seen.relaunches.push(options),
    requestSingleInstanceLock: (data) => ((seen.lockData = data), isFirstInstance),
    exit: (status = 0) => void (seen.exitStatus = status),
    quit() {
      if (isQuitting || seen.exitStatus !== null) return;
      isQuitting = true;
      const window = seen.windows.find((open) => !open.isDestroyed());
      if (window) window.close();
      else shutDown();
    },
  });

  const handlers = new Map<string, Parameters<Real.Protocol['handle']>[1]>();
  const protocol: Partial<Real.Protocol> = {
    registerSchemesAsPrivileged(schemes) {
      if (seen.isReady) throw new Error('Schemes must be registered before the app is ready.');
      seen.schemes = schemes;
    },
    handle: (scheme, handler) => void handlers.set(whenReady(`${scheme}:`), handler),
  };
  const fetch = async (url: string) => handlers.get(new URL(url).protocol)!(new Request(url));

  class Window extends EventEmitter implements Partial<Omit<Real.BrowserWindow, keyof EventEmitter>> {
    readonly options: Real.BrowserWindowConstructorOptions;
    readonly webContents: Real.WebContents & EventEmitter;
    /** What the preload gave the page. */
    readonly page: Record<string, unknown> = {};
    readonly guards: {
      request?: Parameters<Real.WebRequest['onBeforeRequest']>[0];
      permission?: Parameters<Real.Session['setPermissionCheckHandler']>[0];
      open?: Parameters<Real.WebContents['setWindowOpenHandler']>[0];
    } = {};
    loaded = '';
    loads = 0;
    /** The page's document, for scripts that the shell runs in it. */
    readonly document: { activeElement?: { blur(): void } } = {};
    #crashed = false;
    #destroyed = false;
    readonly #ipcRenderer = emitter<Real.IpcRenderer>({
      send: (channel, ...args) =>
        queueMicrotask(() => this.webContents.ipc.emit(channel, {}, ...structuredClone(args))),
    });

    constructor(options: Real.BrowserWindowConstructorOptions) {
      super();
      this.options = whenReady(options);
      fs.statSync(String(options.icon));
      const onBeforeRequest = (listener: never) => void (this.guards.request = listener);
      this.webContents = emitter<Real.WebContents>({
        ipc: emitter<Real.IpcMain>({}),
        session: emitter<Real.Session>({
          webRequest: emitter<Real.WebRequest>({
            onBeforeRequest: onBeforeRequest as Real.WebRequest['onBeforeRequest'],
          }),
          setPermissionRequestHandler: () => {},
          setPermissionCheckHandler: (handler) => void (this.guards.permission = handler),
          setSpellCheckerEnabled: () => {},
          setSpellCheckerLanguages: () => {},
        }),
        reload: () => void this.loadURL(this.loaded),
        isCrashed: () => this.#crashed,
        executeJavaScript: async (code) => {
          if (this.#destroyed) throw new Error('Object has been destroyed');
          // A page that has crashed never answers.
          await new Promise((resolve) => this.#crashed || setImmediate(resolve));
          return vm.runInNewContext(code, { document: this.document });
        },
        getURL: () => this.loaded,
        isDestroyed: () => this.#destroyed,
        setWindowOpenHandler: (handler) => void (this.guards.open = handler),
        send: (channel, ...args) => {
          if (this.#destroyed) throw new Error('Object has been destroyed');
          queueMicrotask(() => this.#ipcRenderer.emit(channel, {}, ...structuredClone(args)));
        },
      });
      seen.windows.push(this);
    }

    async loadURL(url: string): Promise<void> {
      if (!handlers.has(new URL(url).protocol)) throw new Error(`Nothing answers ${url}.`);
      this.loaded = url;
      this.loads++;
      this.#crashed = false;
      const sandboxed = {
        ipcRenderer: this.#ipcRenderer,
        contextBridge: {
          exposeInMainWorld: (name, api) => void (this.page[name] = api),
        } satisfies Partial<Real.ContextBridge>,
        webUtils: { getPathForFile: ({ name }) => `/dropped/${name}` } satisfies Real.WebUtils,
      };
      const require = (name: string) => {
        if (name !== 'electron') throw new Error(`A sandboxed preload cannot require "${name}".`);
        return sandboxed;
      };
      vm.runInNewContext(fs.readFileSync(this.options.webPreferences?.preload ?? '', 'utf8'), { require });
      setImmediate(() => this.emit('ready-to-show'));
    }

    crash(): void {
      this.#crashed = true;
      this.webContents.emit('render-process-gone', {}, { reason: 'oom', exitCode: 1 });
    }

    /** Cancelling this cancels the quitting too. */
    close(): void {
      if (isPrevented(this, 'close')) isQuitting = false;
      else this.destroy();
    }

    destroy(): void {
      if (this.#destroyed) throw new Error('Object has been destroyed');
      this.#destroyed = true;
      this.webContents.emit('destroyed');
      if (isQuitting) shutDown();
      else app.emit('window-all-closed');
    }

    isDestroyed = () => this.#destroyed;
    isMinimized = () => false;
    isMaximized = () => true;
    getNormalBounds = () => ({ x: 40, y: 30, width: 1000, height: 700 });
    maximize = () => {};
    show = () => {};
    focus = () => {};
  }

  const utilityProcess: Pick<typeof Real.utilityProcess, 'fork'> = {
    fork(entry) {
      const child = fork(HOST, [whenReady(entry)], {
        serialization: 'advanced',
        execArgv: ['--unhandled-rejections=warn-with-error-code'],
        stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      });
      const utility: Real.UtilityProcess & EventEmitter = emitter<Real.UtilityProcess>({
        postMessage: (message) => void child.send(message, () => {}),
        kill: () => utility.pid !== undefined && child.kill(),
      });
      child.on('spawn', () => Object.assign(utility, { pid: child.pid }).emit('spawn'));
      child.on('message', (message) => utility.emit('message', structuredClone(message)));
      child.on('exit', (status) => Object.assign(utility, { pid: undefined }).emit('exit', status ?? 1));
      seen.workers.push(child);
      seen.utilities.push(utility);
      return utility;
    },
  };

  const pick = (options: (typeof seen.dialogs)[number]) => (
    seen.dialogs.push(options),
    seen.picks.splice(0, 1)
  );
  const dialog: Partial<Real.Dialog> = {
    showErrorBox: (_, content) => void seen.errors.push(content),
    showMessageBox: (...args: object[]) =>
      new Promise((resolve) => {
        const options = args.at(-1) as Real.MessageBoxOptions;
        const close = (response: number) => {
          seen.boxes = seen.boxes.filter((other) => other !== box);
          resolve({ response, checkboxChecked: false });
        };
        const box: Box = { ...options, answer: (label) => close(options.buttons!.indexOf(label)) };
        seen.boxes.push(box);
        options.signal?.addEventListener('abort', () => close(options.cancelId ?? 0));
      }),
    showOpenDialog: async (...args: object[]) => {
      const filePaths = pick(args.at(-1)!);
      return { canceled: filePaths.length === 0, filePaths };
    },
    showSaveDialog: async (...args: object[]) => {
      const [filePath = ''] = pick(args.at(-1)!);
      return { canceled: filePath === '', filePath };
    },
  };

  const Menu: Pick<typeof Real.Menu, 'buildFromTemplate' | 'setApplicationMenu'> = {
    buildFromTemplate(items) {
      const template = whenReady(items as typeof seen.menu);
      return Object.assign(emitter<Real.Menu>({ popup: () => void seen.popups.push(template) }), {
        template,
      });
    },
    setApplicationMenu: (menu) =>
      void (seen.menu = (menu as typeof menu & { template: typeof seen.menu }).template),
  };
  const display = emitter<Real.Display>({ workArea: { x: 0, y: 0, width: 1920, height: 1080 } });
  const screen = emitter<Real.Screen>({ getAllDisplays: () => whenReady([display]) });
  const nativeTheme = emitter<Real.NativeTheme>({ themeSource: 'system' });

  return {
    electron: { app, BrowserWindow: Window, dialog, Menu, nativeTheme, protocol, screen, utilityProcess },
    seen,
    fetch,
    /** V8 gives up in a utility process, as it does when it runs out of memory. */
    failFatally(index: number): void {
      try {
        seen.utilities[index]!.emit('error', 'FatalError', 'CALL_AND_RETRY_LAST', '{}');
      } finally {
        seen.workers[index]!.kill('SIGKILL');
      }
    },
    /** The page starts a download. `finish` ends it, once the user has chosen `savePath`. */
    download(filename: string, savePath: string) {
      let options: Real.SaveDialogOptions = {};
      const item = emitter<Real.DownloadItem>({
        getFilename: () => filename,
        getSavePath: () => savePath,
        setSaveDialogOptions: (given) => void (options = given),
      });
      (seen.windows[0]!.webContents.session as EventEmitter).emit('will-download', {}, item);
      seen.dialogs.push({ title: 'blob:steelyard://app/1', ...options });
      return { finish: (state: 'completed' | 'cancelled' | 'interrupted') => item.emit('done', {}, state) };
    },
    becomeReady(): void {
      seen.isReady = true;
      ready.resolve();
    },
  };
}
