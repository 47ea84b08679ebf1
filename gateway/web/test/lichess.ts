// A client of Lichess's API, which keeps every answer so that all can be checked against Lichess's own types.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import ts from 'typescript';

/** What the tests read of an answer. Its whole form is left to `typeErrors`. */
export interface Answer {
  [field: string]: unknown;
  type?: string;
  id?: string;
  game?: Answer;
  challenge?: Answer;
  state?: Answer;
}

const answers: { type: string; json: string }[] = [];

/** Notes that some JSON is a successful answer of an operation in Lichess's specification. */
export function note(method: string, pattern: string, media: string, json: string): unknown {
  answers.push({ type: `paths['${pattern}']['${method.toLowerCase()}']['responses'][200]['content']['${media}']`, json });
  return JSON.parse(json);
}

/** Compiles each answer so far as a value of its type, and returns the complaints and the number of types. */
export function typeErrors(): { errors: string[]; types: number } {
  const file = resolve('test/answers.ts');
  const lines = answers.map(({ type, json }, i) => `export const a${i}: ${type} = ${json.trim()};`);
  const text = [...lines, `import type { paths } from '@lichess-org/types';`].join('\n');
  const options = { strict: true, skipLibCheck: true, types: [], lib: ['lib.es5.d.ts'], module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler };
  const host = ts.createCompilerHost(options);
  const fromDisk = host.readFile.bind(host);
  host.readFile = (name) => (name === file ? text : fromDisk(name));
  const errors = ts.getPreEmitDiagnostics(ts.createProgram([file], options, host)).map(({ file, start = 0, messageText }) => {
    const line = lines[file?.getLineAndCharacterOfPosition(start).line ?? -1] ?? '';
    return `${ts.flattenDiagnosticMessageText(messageText, ' ')} in ${line}`;
  });
  return { errors, types: new Set(answers.map(({ type }) => type)).size };
}

export interface Sent {
  /** For the pattern's `{names}`, in order. */
  args?: string[];
  query?: Record<string, string>;
  body?: Record<string, unknown> | URLSearchParams | string;
  accept?: string;
}

export interface Stream {
  /** The next line that is not a keep-alive, or undefined at the end. */
  next(): Promise<Answer | undefined>;
  /** Skips to a line that has these fields. */
  until(fields: Answer): Promise<Answer>;
  close(): Promise<void>;
}

export class Lichess {
  constructor(
    readonly site: string,
    readonly token = '',
  ) {}

  /** Makes a request such as `GET /api/user/{username}`. */
  send(endpoint: string, { args = [], query = {}, body, accept = '*/*' }: Sent = {}): Promise<Response> {
    const [method, pattern = ''] = endpoint.split(' ');
    const left = [...args];
    const path = pattern.replace(/\{\w+\}/g, () => encodeURIComponent(left.shift() ?? ''));
    const json = typeof body === 'object' && !(body instanceof URLSearchParams);
    const headers = { accept, ...(this.token && { authorization: `Bearer ${this.token}` }), ...(json && { 'content-type': 'application/json' }) };
    return fetch(`${this.site}${path}?${new URLSearchParams(query).toString()}`, { method, headers, body: json ? JSON.stringify(body) : body });
  }

  async ask<T = Answer>(endpoint: string, sent?: Sent): Promise<T> {
    const [method = '', pattern = ''] = endpoint.split(' ');
    const response = await this.send(endpoint, sent);
    const text = await response.text();
    assert.equal(response.status, 200, `${endpoint}: ${text}`);
    return note(method, pattern, 'application/json', text) as T;
  }

  async refuses(status: number, why: RegExp, endpoint: string, sent?: Sent): Promise<void> {
    const response = await this.send(endpoint, sent);
    const { error } = (await response.json()) as { error: string };
    assert.equal(response.status, status, `${endpoint}: ${error}`);
    assert.match(error, why);
  }

  async stream(endpoint: string, sent?: Sent, typed = true): Promise<Stream> {
    const [method = '', pattern = ''] = endpoint.split(' ');
    const response = await this.send(endpoint, { accept: 'application/x-ndjson', ...sent });
    if (response.status !== 200 || !response.body) assert.fail(`${endpoint}: ${await response.text()}`);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = '';
    const next = async (): Promise<Answer | undefined> => {
      while (!(unread = unread.trimStart()).includes('\n')) {
        const { value, done } = await reader.read();
        if (done) return undefined;
        unread += value;
      }
      const line = unread.slice(0, unread.indexOf('\n'));
      unread = unread.slice(line.length);
      return (typed ? note(method, pattern, 'application/x-ndjson', line) : JSON.parse(line)) as Answer;
    };
    const until = async (fields: Answer): Promise<Answer> => {
      const line = await next();
      assert(line, `${endpoint} ended before ${JSON.stringify(fields)}`);
      return Object.entries(fields).every(([name, value]) => line[name] === value) ? line : until(fields);
    };
    return { next, until, close: () => reader.cancel() };
  }

  /** Reads a stream that ends by itself. */
  async list(endpoint: string, sent?: Sent): Promise<Answer[]> {
    const stream = await this.stream(endpoint, sent);
    const lines = [];
    for (let line; (line = await stream.next()); ) lines.push(line);
    return lines;
  }
}
