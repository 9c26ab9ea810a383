/** @param {string[]} names */
export async function runBenchmarks(names) {}
