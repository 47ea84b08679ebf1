// What Node imports in place of index.ts, since Node 20 has no WebSocket of its own.
import WebSocket from 'ws';
import { Client as PortableClient, type Options } from './client.js';

export * from './index.js';

/** Also takes the address of a node's web page, and finds its socket. */
function socketUrl(text: string): string {
  if (!/^(ws|http)s?:\/\//.test(text) || !URL.canParse(text)) throw new TypeError(`"${text}" is not an address such as ws://127.0.0.1:8080/ws`);
  const url = new URL(text.replace(/^http/, 'ws'));
  if (url.pathname === '/') url.pathname = '/ws';
  return url.href;
}

export class Client extends PortableClient {
  constructor(options: Options) {
    if (options.urls.length === 0) throw new TypeError('there is no address to connect to');
    super({ dial: (url, protocol) => new WebSocket(url, protocol), ...options, urls: options.urls.map(socketUrl) });
  }
}
