import { useState } from 'preact/hooks';
import { defaultClock, type Time } from '../../games/time';
import { go } from '../../shell/address';
import { server } from '../../state/session';
import { setup } from '../../text/setup';
import { Form } from '../../ui/controls';
import { Page } from '../../ui/Page';
import { ClockChoice, GuideLink, SideChoice, VariantChoice } from './choices';

const text = setup.friend;

export default function Friend() {
  const [variant, setVariant] = useState('standard');
  const [time, setTime] = useState<Time | undefined>(defaultClock);
  const [seat, setSeat] = useState<number>();
  const create = async () => {
    const seats = [0, 1].map((i) => ({ me: i === (seat ?? 0) }));
    const { table } = await server().ask('createTable', { setup: { variant, time }, seats, shuffle: seat === undefined }, 'seated');
    go(`/table/${table}`);
  };
  return (
    <Page title={text.title} kicker={setup.kicker} lead={text.lead} narrow>
      <Form submit={text.create} disabled={!time} onSubmit={create}>
        <VariantChoice value={variant} onChange={setVariant} />
        <SideChoice variant={variant} value={seat} onChange={setSeat} />
        <ClockChoice value={time} onChange={setTime} custom days />
      </Form>
      <GuideLink variant={variant} />
    </Page>
  );
}
