import {
  fromOutcome,
  problem,
  problemsOf,
  refuse,
  type Outcome,
  type ProblemCode,
} from '../../core/base/problems';
import type { FromWorker, SpawnWorker, WorkerProcess } from './protocol';

/** A task fails once this many workers have died while running it, because it is then the likely cause. */
const MAX_ATTEMPTS = 5;
/** A worker gets this long to finish a cancelled task before it is replaced. */
const GRACE_MILLISECONDS = 500;

/** What workers can do. The `tasks.ts` of each folder adds its own, so that the pool needs to import none. */
export interface Tasks {}

export type Output<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;
export type Input<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0];

interface RunOptions<Name extends keyof Tasks> {
  signal?: AbortSignal;
  progress?: Parameters<Tasks[Name]>[1];
  /** A background task starts only when no other task is waiting. */
  isBackground?: boolean;
}

interface Task {
  name: string;
  input: unknown;
  attempts: number;
  cancelled: boolean;
  isBackground: boolean;
  progress?(state: unknown): void;
  settle(outcome: Outcome<unknown>): void;
}

interface Worker {
  process: WorkerProcess;
  task: Task | null;
  exited: Promise<void>;
}

const failure = (code: ProblemCode) => ({ problems: [problem(code)] });

/** Worker processes, started as they are needed. One that dies is replaced, and its task is done again. */
export class Pool {
  readonly size: number;
  readonly #spawn: SpawnWorker;
  readonly #workers = new Set<Worker>();
  readonly #queue: Task[] = [];
  #closed = false;

  constructor(spawn: SpawnWorker, size: number) {
    this.#spawn = spawn;
    this.size = size;
  }

  async run<Name extends keyof Tasks>(
    name: Name,
    input: Input<Name>,
    { signal, progress, isBackground = false }: RunOptions<Name> = {},
  ): Promise<Output<Name>> {
    if (this.#closed || signal?.aborted) refuse('cancelled');
    const { promise, resolve } = Promise.withResolvers<Outcome<unknown>>();
    const task: Task = {
      name,
      input,
      attempts: 0,
      cancelled: false,
      isBackground,
      progress: progress as Task['progress'],
      settle: resolve,
    };
    const cancel = () => this.#cancel(task);
    signal?.addEventListener('abort', cancel);
    if (isBackground) this.#queue.push(task);
    else this.#queue.splice(this.#queue.findLastIndex((other) => !other.isBackground) + 1, 0, task);
    this.#dispatch();
    const outcome = await promise;
    signal?.removeEventListener('abort', cancel);
    return fromOutcome(outcome) as Output<Name>;
  }

  /** Starts the workers ahead of need, so that the first run does not wait for them. */
  warmUp(): void {
    while (this.#workers.size < this.size) this.#start();
  }

  async close(): Promise<void> {
    this.#closed = true;
    const workers = [...this.#workers];
    for (const task of [...this.#queue.splice(0), ...workers.flatMap(({ task }) => task ?? [])])
      task.settle(failure('cancelled'));
    for (const worker of workers) worker.process.kill();
    await Promise.all(workers.map(({ exited }) => exited));
  }

  #cancel(task: Task): void {
    task.cancelled = true;
    task.settle(failure('cancelled'));
    const worker = [...this.#workers].find((candidate) => candidate.task === task);
    if (worker) setTimeout(() => worker.task === task && worker.process.kill(), GRACE_MILLISECONDS).unref();
  }

  #dispatch(): void {
    while (this.#queue.length > 0 && !this.#closed) {
      if (this.#queue[0]!.cancelled) {
        this.#queue.shift();
        continue;
      }
      const worker =
        [...this.#workers].find(({ task }) => !task) ??
        (this.#workers.size < this.size ? this.#start() : null);
      if (!worker) return;
      const task = (worker.task = this.#queue.shift()!);
      task.attempts++;
      try {
        worker.process.send({ task: task.name, input: task.input });
      } catch (error) {
        // The input could not be serialised, so the worker received nothing and is still free.
        worker.task = null;
        task.settle({ problems: problemsOf(error) });
      }
    }
  }

  #start(): Worker {
    const { promise: exited, resolve } = Promise.withResolvers<void>();
    const onMessage = (message: FromWorker) => {
      const { task } = worker;
      if ('progress' in message) return void (task?.cancelled || task?.progress?.(message.progress));
      worker.task = null;
      task?.settle(message.outcome);
      this.#dispatch();
    };
    const onExit = () => {
      const { task } = worker;
      worker.task = null;
      this.#workers.delete(worker);
      resolve();
      if (task && task.attempts >= MAX_ATTEMPTS) task.settle(failure('workerDied'));
      else if (task) this.#queue.unshift(task);
      this.#dispatch();
    };
    const worker: Worker = { process: this.#spawn({ onMessage, onExit }), task: null, exited };
    this.#workers.add(worker);
    return worker;
  }
}
