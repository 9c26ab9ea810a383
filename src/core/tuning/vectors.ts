export type Vector = readonly number[];

export const sum = (values: Vector) => values.reduce((total, value) => total + value, 0);
export const dot = (a: Vector, b: Vector) => a.reduce((total, value, at) => total + value * b[at]!, 0);
export const minus = (a: Vector, b: Vector) => a.map((value, at) => value - b[at]!);
export const norm = (values: Vector) => Math.sqrt(dot(values, values));
export const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));
export const indices = (count: number) => Array.from({ length: count }, (_, at) => at);
export const midpoint = (a: Vector, b: Vector) => a.map((value, at) => (value + b[at]!) / 2);
