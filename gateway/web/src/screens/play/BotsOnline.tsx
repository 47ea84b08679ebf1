import { loadLaterWords } from '../../language/load';
import { loadLaterStyles } from '../../shell/styles';
import { useLoad } from '../../state/hooks';
import { server } from '../../state/session';

/** The list's code is fetched only once there is a bot to show, to keep the first screen small. */
async function findBots() {
  const { players } = await server().ask('listOnline', { bots: true, limit: 50 }, 'onlineList');
  // A node of an earlier release lists people instead.
  const bots = players.filter(({ bot }) => bot);
  if (bots.length === 0) return null;
  await Promise.all([loadLaterWords(), loadLaterStyles()]);
  const { BotList } = await import('./BotList');
  return <BotList bots={bots} />;
}

export const BotsOnline = () => <>{useLoad(findBots, [], { everyMs: 15_000 }).value}</>;
