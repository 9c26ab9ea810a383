/** The address of the result whose inputs the user last looked at. A sweep of one of those inputs watches it. */
export const lastResult: { address?: string } = {};
