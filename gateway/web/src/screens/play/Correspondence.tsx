import { useState } from 'preact/hooks';
import { Bar } from '../../engagements/Bar';
import { engagements } from '../../engagements/list';
import { go } from '../../shell/address';
import { server } from '../../state/session';
import { setup } from '../../text/setup';
import { Button, Form } from '../../ui/controls';
import { Page, Section } from '../../ui/Page';
import { canBeRated, DaysChoice, RatedSwitch, VariantChoice } from './choices';
import { pairingWording, seek } from './seek';

const text = setup.correspondence;

export default function Correspondence() {
  const [variant, setVariant] = useState('standard');
  const [days, setDays] = useState(3);
  const [rated, setRated] = useState(true);
  const ratable = canBeRated(variant, { days });
  const running = engagements.value.filter((each) => each.kind === 'game' && each.game.setup?.time?.days);
  const invite = async () => {
    const { table } = await server().ask('createTable', { setup: { variant, time: { days } }, shuffle: true }, 'seated');
    go(`/table/${table}`);
  };
  return (
    <Page title={text.title} kicker={setup.kicker} lead={text.lead} narrow>
      <Form submit={setup.online.find} wording={pairingWording()} onSubmit={() => seek(variant, { days }, rated && ratable)}>
        <VariantChoice value={variant} onChange={setVariant} />
        <DaysChoice value={days} onChange={setDays} />
        <RatedSwitch possible={ratable} value={rated} onChange={setRated} />
      </Form>
      <Button onClick={invite}>{text.invite}</Button>
      {running.length > 0 && (
        <Section title={text.running}>
          <div>
            {running.map((game) => (
              <Bar key={game.address} of={game} />
            ))}
          </div>
        </Section>
      )}
    </Page>
  );
}
