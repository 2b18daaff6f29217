type Numbers = Uint32Array | Float32Array;

export function bytesOf({ buffer, byteOffset, byteLength }: Numbers): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Bytes as numbers of four bytes each. They are copied only if they do not start on a multiple of four. */
export function viewOf<View extends Numbers>(
  Type: new (buffer: ArrayBuffer, offset: number, length: number) => View,
  bytes: Uint8Array,
): View {
  const { buffer, byteOffset, byteLength } = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Type(buffer as ArrayBuffer, byteOffset, byteLength / 4);
}
