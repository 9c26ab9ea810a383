/** Carries the API's messages in both directions. */
export const RPC_CHANNEL = 'steelyard';
