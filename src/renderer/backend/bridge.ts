import type { Channel } from '../../core/base/rpc';

/** The API that the desktop app's preload script gives the page. It is undefined in a browser. */
export interface Bridge extends Channel {
  pathOf(file: File): string;
}

export const bridge = (window as { steelyard?: Bridge }).steelyard;
