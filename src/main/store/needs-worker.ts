/** Thrown to abandon work in the main process, so that a worker does it instead. */
export class NeedsWorker extends Error {}
