// A real cluster of three processes on loopback, run by `rookery dev`.
import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

/** `npm run test:browser` builds it there. */
export const binary = process.env.WEB_TEST_BINARY ?? 'node_modules/.cache/rookery';

export interface Node {
  name: string;
  pid: number;
  socket: string;
  /** Where it serves the client. */
  page: string;
  admin: string;
}

export interface Cluster {
  nodes: Node[];
  /** Where `rookery dev` serves the console. */
  console: string;
  /** The folder of the nodes' data and logs. */
  data: string;
  /** Ends a node as `kill -9` does. It is restarted after five seconds. */
  kill(node: Node): void;
  stop(): Promise<void>;
}

/** Starts a cluster whose nodes have these flags of `rookery serve`. */
export async function startCluster(flags: string[] = [], triesLeft = 3): Promise<Cluster> {
  const data = await mkdtemp(join(tmpdir(), 'rookery-web-'));
  // Below the ports that the system hands out.
  const offset = String(randomInt(3000, 22_000));
  const dev = spawn(binary, ['dev', '--nodes', '3', '--data', data, '--port-offset', offset, '--', ...flags]);
  const closed = once(dev, 'close');
  process.once('exit', () => dev.kill('SIGKILL'));
  let complaint = '';
  dev.stderr.on('data', (chunk: Buffer) => (complaint += chunk.toString()));

  const nodes: Node[] = [];
  let consoleAt = '';
  const ready = new Promise<boolean>((resolve) => {
    createInterface(dev.stdout).on('line', (line) => {
      const [, name = '', pid, socket, admin = ''] = /^(\S+) +(\d+) +(ws:\S+) +(http:\S+)/.exec(line) ?? [];
      if (socket) nodes.push({ name, pid: Number(pid), socket, page: `http://${new URL(socket).host}`, admin });
      const [, back, newPid] = /^(\S+) is back, with pid (\d+)/.exec(line) ?? [];
      for (const node of nodes) if (node.name === back) node.pid = Number(newPid);
      consoleAt ||= /^The console is at (http:\S+\d)/.exec(line)?.[1] ?? '';
      if (consoleAt) resolve(true);
    });
  });
  const stop = async () => {
    dev.kill('SIGINT');
    await closed;
    await rm(data, { recursive: true, force: true });
  };
  if (!(await Promise.race([ready, closed.then(() => false)]))) {
    await stop();
    if (complaint.includes('--port-offset') && triesLeft > 1) return startCluster(flags, triesLeft - 1);
    throw new Error(`rookery dev ended: ${complaint}`);
  }
  return { nodes, console: consoleAt, data, stop, kill: (node) => process.kill(node.pid, 'SIGKILL') };
}
