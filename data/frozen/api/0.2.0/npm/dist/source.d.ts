export type Bytes = ArrayBuffer | ArrayBufferView;
export type Source = string | URL | Response | Bytes;
