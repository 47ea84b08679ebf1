import { RoomKind, TurboLevel } from '@protocol/turbo';
import { useState } from 'preact/hooks';
import { PieceIcon } from '../../board/Piece';
import { PlayHere } from '../../device/PlayHere';
import { useLoad } from '../../state/hooks';
import { me, server } from '../../state/session';
import { turbo } from '../../text/turbo';
import { Choice, Form } from '../../ui/controls';
import { Page, Section } from '../../ui/Page';
import { Rules } from './Door';
import { levels, practise } from './practise';

const text = turbo.practice;

export default function Practice() {
  const [level, setLevel] = useState(TurboLevel.ONE);
  const options = levels.map((value, i) => ({
    value,
    label: (
      <>
        <PieceIcon kind={'PNQK'.charAt(i)} army="black" /> {text.levels[value][0]}
      </>
    ),
    note: text.levels[value][1],
  }));
  const listed = useLoad(() => server().ask('listTurboEvents', {}, 'turboEvents'), []);
  return (
    <Page title={turbo.kinds[RoomKind.PRACTICE]} kicker={turbo.title} lead={text.lead} narrow>
      <Form submit={text.start} onSubmit={() => practise(level)}>
        <Choice class="cards pairs opponents" label={text.opponent} options={options} value={level} onChange={setLevel} />
        {me.value?.avatars.includes('boss-slayer') && <p class="note">{text.slain}</p>}
        <PlayHere play="room" />
      </Form>
      <Section title={turbo.list.how}>
        <Rules rules={listed.value?.rules} />
      </Section>
    </Page>
  );
}
