import { useState } from 'preact/hooks';
import { PieceIcon } from '../board/Piece';
import { shell } from '../text/shell';
import { Field, Form } from '../ui/controls';
import { Page } from '../ui/Page';
import { judgeAge, type Verdict } from './age';
import { siteName } from './site';

const text = shell.age;

export function AgeCheck({ onPassed }: { onPassed: () => void }) {
  const [year, setYear] = useState('');
  const [month, setMonth] = useState<number>();
  const [verdict, setVerdict] = useState<Verdict>();
  if (verdict === 'too-young') return <Page title={text.tooYoung} lead={text.tooYoungBody(siteName)} narrow />;

  const check = () => {
    const found = judgeAge(year.trim(), month, new Date());
    if (found === 'old-enough') onPassed();
    else setVerdict(found);
  };
  return (
    <Page title={text.heading} lead={text.why} narrow>
      <div class="parade">
        {[...'RNBQKBNR'].map((kind, i) => (
          <PieceIcon key={i} kind={kind} army={i % 2 ? 'black' : 'white'} />
        ))}
      </div>
      <Form submit={text.next} onSubmit={check}>
        <Field label={text.year} value={year} onInput={setYear} inputMode="numeric" maxLength={4} error={verdict === 'not-a-year' ? text.badYear : ''} />
        {verdict === 'month-needed' && (
          <label class="field">
            <span>{text.month}</span>
            <select required onChange={({ currentTarget: { value } }) => setMonth(value ? Number(value) : undefined)}>
              <option value="">{text.choose}</option>
              {Array.from({ length: 12 }, (_, i) => (
                <option key={i} value={i}>
                  {text.monthName(i)}
                </option>
              ))}
            </select>
          </label>
        )}
      </Form>
    </Page>
  );
}
