/** UTF-8 for the glue, which would otherwise need the platform's classes of these names. Mini games have none. */

/** @internal It is given only what Rust has written, which is valid. */
export class TextDecoder {
  decode(bytes: Uint8Array = new Uint8Array()): string {
    let escaped = "";
    for (const byte of bytes) escaped += byte < 128 && byte !== PERCENT ? String.fromCharCode(byte) : escapeOf(byte);
    return decodeURIComponent(escaped);
  }
}

/** @internal */
export class TextEncoder {
  encode(text: string): Uint8Array {
    const escaped = encodeURIComponent(text.replace(LONE_SURROGATE, "\ufffd"));
    const bytes = new Uint8Array(escaped.length);
    let length = 0;
    for (let at = 0; at < escaped.length; at++) {
      const code = escaped.charCodeAt(at);
      bytes[length++] = code === PERCENT ? parseInt(escaped.slice(at + 1, (at += 2) + 1), 16) : code;
    }
    return bytes.subarray(0, length);
  }
}

const PERCENT = 37;
const LONE_SURROGATE = /[\ud800-\udfff]/gu;

const escapeOf = (byte: number) => `%${byte.toString(16)}`;
