/** Carries the API's messages in both directions. */
export const RPC_CHANNEL = 'steelyard';

/** Sent by each page as it loads, before any of its calls. */
export const HELLO_CHANNEL = 'steelyard:hello';
