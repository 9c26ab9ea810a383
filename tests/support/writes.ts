// What the tests of writing files share.
import { expect } from 'vitest';
import { UNITS } from './units';

export const GAME = 'game.steelyard';
export const ITEMS = 'id,cost\n1,5\n';
export const EDITED = UNITS.replace('10', '11');
export const text = (space, name) => String(space.read(name));
export const refusedFor = (name) => ({ status: 2, stdout: '', stderr: expect.stringContaining(name) });
