import { Code } from '@protocol/error';
import { useState } from 'preact/hooks';
import { defaultClock, type Time } from '../../games/time';
import { nameOf, profileOf } from '../../state/profiles';
import { playerId, server } from '../../state/session';
import { setup } from '../../text/setup';
import { Form } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { canBeRated, ClockChoice, RatedSwitch, VariantChoice } from './choices';
import { pairingWording } from './seek';

const text = setup.players;

export function ChallengeDialog({ opponent, onClose }: { opponent: string; onClose: () => void }) {
  const [variant, setVariant] = useState('standard');
  const [time, setTime] = useState<Time | undefined>(defaultClock);
  const [rated, setRated] = useState(false);
  const withBot = [opponent, playerId.value].some((player) => profileOf(player)?.bot);
  const ratable = !withBot && canBeRated(variant, time);
  const send = async () => {
    await server().call('challenge', { opponent, setup: { variant, time }, rated: rated && ratable });
    onClose();
    scrollTo(0, 0);
  };
  const wording = { ...pairingWording(), [Code.FORBIDDEN]: text.refused, [Code.NOT_FOUND]: text.refused, [Code.LIMIT_REACHED]: text.oneAtATime };
  return (
    <Dialog title={text.challengeTitle(nameOf(opponent))} onClose={onClose}>
      <Form submit={text.send} disabled={!time} wording={wording} onSubmit={send}>
        <VariantChoice value={variant} onChange={setVariant} />
        <ClockChoice value={time} onChange={setTime} custom days />
        {!withBot && <RatedSwitch possible={ratable} value={rated} onChange={setRated} />}
      </Form>
    </Dialog>
  );
}
