// What Node imports in place of index.ts, since Node 20 has no WebSocket of its own.
import WebSocket from 'ws';
import { Client as PortableClient, type Options } from './client.js';

export * from './index.js';

export class Client extends PortableClient {
  constructor(options: Options) {
    super({ dial: (url, protocol) => new WebSocket(url, protocol), ...options });
  }
}
