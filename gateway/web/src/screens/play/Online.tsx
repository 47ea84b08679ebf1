import { useState } from 'preact/hooks';
import { defaultClock, type Time } from '../../games/time';
import { setup } from '../../text/setup';
import { Form } from '../../ui/controls';
import { Page } from '../../ui/Page';
import { canBeRated, ClockChoice, GuideLink, RatedSwitch, VariantChoice } from './choices';
import { pairingWording, seek } from './seek';

const text = setup.online;

export default function Online() {
  const [variant, setVariant] = useState('standard');
  const [time, setTime] = useState<Time | undefined>(defaultClock);
  const [rated, setRated] = useState(true);
  const ratable = canBeRated(variant, time);
  return (
    <Page title={text.title} kicker={setup.kicker} lead={text.lead} narrow>
      <Form submit={text.find} wording={pairingWording()} onSubmit={() => seek(variant, time ?? {}, rated && ratable)}>
        <VariantChoice value={variant} onChange={setVariant} />
        <ClockChoice value={time} onChange={setTime} />
        <RatedSwitch possible={ratable} value={rated} onChange={setRated} />
      </Form>
      <GuideLink variant={variant} />
    </Page>
  );
}
