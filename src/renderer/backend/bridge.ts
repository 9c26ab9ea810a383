import type { Channel } from '../../core/base/rpc';

/** What the desktop app's preload gives the page. A browser has none. */
export interface Bridge extends Channel {
  pathOf(file: File): string;
}

export const bridge = (window as { steelyard?: Bridge }).steelyard;
