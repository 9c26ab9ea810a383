// This script is sandboxed, so it can require only 'electron'.
import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from '../src/renderer/backend/bridge';
import { HELLO_CHANNEL, RPC_CHANNEL } from './channels';

const bridge: Bridge = {
  post: (message) => ipcRenderer.send(RPC_CHANNEL, message),
  // The event is not passed on, because it would give the page access to ipcRenderer.
  on: (listener) => void ipcRenderer.on(RPC_CHANNEL, (_, message: string) => listener(message)),
  pathOf: (file) => webUtils.getPathForFile(file),
};

ipcRenderer.send(HELLO_CHANNEL);
contextBridge.exposeInMainWorld('steelyard', bridge);
