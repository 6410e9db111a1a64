/** Work as text that fits in a URL: JSON, deflated, in base64url. */

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

/** The libraries' own limit for one input. What is longer is cut off, and so is no JSON. */
const MAX_BYTES = 4 << 20;

export function pack(work: unknown): string {
  const base64 = btoa(strFromU8(deflateSync(strToU8(JSON.stringify(work))), true));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function unpack(packed: string): unknown {
  const bytes = strToU8(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), true);
  return JSON.parse(strFromU8(inflateSync(bytes, { out: new Uint8Array(MAX_BYTES) })));
}
