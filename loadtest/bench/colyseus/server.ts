// The benchmark's two workloads as one would serve them with Colyseus: rooms and
// their messages, with nothing stored and no move checked.
import { parseArgs } from 'node:util';
import { Room, Server, matchMaker } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';

const { values: flags } = parseArgs({ options: { port: { type: 'string' }, window: { type: 'string' } } });
const progressEvery = 500;

// Every round offers the moves of the starting position.
const legal = 'a2a3 a2a4 b2b3 b2b4 c2c3 c2c4 d2d3 d2d4 e2e3 e2e4 f2f3 f2f4 g2g3 g2g4 h2h3 h2h4 b1a3 b1c3 g1f3 g1h3'.split(' ');

// These rooms have no state to patch. With no patch rate at all, each would tick at 60 Hz.
const rarely = 60_000;

class Table extends Room {
  override maxClients = 2;
  override patchRate = rarely;

  override onCreate() {
    this.onMessage('move', (_client, move: unknown) => this.broadcast('moved', move));
  }
}

class Crowd extends Room {
  override autoDispose = false;
  override patchRate = rarely;
  private round = 0;
  private readonly votes = new Map<string, string>();

  override onCreate({ window }: { window: number }) {
    this.roomId = 'room';
    this.onMessage('vote', (client, { round, move }: { round: number; move: string }) => {
      if (round === this.round) this.votes.set(client.sessionId, move);
      client.send(round === this.round ? 'ack' : 'late');
    });
    let beat = 0;
    setInterval(() => {
      if (beat++ % (window / progressEvery) === 0) this.nextRound();
      else this.broadcast('progress', { round: this.round, votes: this.votes.size });
    }, progressEvery);
  }

  private nextRound() {
    const at = Date.now();
    const tally = new Map<string, number>();
    for (const move of this.votes.values()) tally.set(move, (tally.get(move) ?? 0) + 1);
    this.votes.clear();
    this.broadcast('result', { round: this.round, at, candidates: [...tally].sort((a, b) => b[1] - a[1]) });
    this.round++;
    this.broadcast('opened', { round: this.round, team: 2 - (this.round % 2), legal });
  }
}

// It pings every 3 s by default. This is centrifuge's pace.
const server = new Server({ transport: new WebSocketTransport({ pingInterval: 25_000 }), greet: false });
server.define('table', Table);
server.define('crowd', Crowd);
await server.listen(Number(flags.port), '127.0.0.1');
if (Number(flags.window) > 0) await matchMaker.createRoom('crowd', { window: Number(flags.window) });
