import { hash as digest } from 'node:crypto';
import type { Hash } from '../../core/project/objects';

/** 132 bits of SHA-256. */
export const hashOf = (data: Buffer | string): Hash => digest('sha256', data, 'base64url').slice(0, 22);
