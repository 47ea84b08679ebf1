import { useState } from 'preact/hooks';
import { ActionOutcome } from '@admin/staff';
import { call, staff } from '../api/call';
import { usePoll } from '../api/poll';
import { playerLink } from '../desk/names';
import { Failure, Field, Form, Pages } from '../ui/controls';
import { clock, day } from '../ui/format';
import { Table } from '../ui/layout';

export const logLink = (subject: string, who = '') => `#log?${new URLSearchParams({ who, subject }).toString()}`;

const outcomes: Record<ActionOutcome, [tone: string, words: string]> = {
  [ActionOutcome.UNSPECIFIED]: ['warn', 'unknown'],
  [ActionOutcome.DONE]: ['good', 'done'],
  [ActionOutcome.REFUSED]: ['warn', 'refused'],
  [ActionOutcome.DENIED]: ['bad', 'denied'],
};

export function Log({ who, subject }: { who: string; subject: string }) {
  const [before, setBefore] = useState(0n);
  const { value: page, failure } = usePoll(5000, () => call(staff.listAdminLog, { who, subject, before }), [before]);
  const filter = (form: FormData) => (location.hash = logLink((form.get('subject') as string).trim(), (form.get('who') as string).trim()));
  return (
    <>
      <div class="heading">
        <h1>Log</h1>
        <p class="note">Every admin action of the last two years, the newest first.</p>
      </div>
      <section class="card">
        <div class="search twice">
          <Form action="Filter" submit={filter}>
            <Field label="By the token named" name="who" start={who} />
            <Field label="To (@nickname, or such as node/…)" name="subject" start={subject} />
          </Form>
        </div>
        <Failure why={failure} />
        <Table label="Admin actions" columns={['When', 'Who', 'What', 'To whom', 'Why', 'Outcome']} empty="No actions.">
          {page?.actions.map((entry) => {
            const [tone, words] = outcomes[entry.outcome] ?? outcomes[ActionOutcome.UNSPECIFIED];
            const nickname = page.nicknames[entry.subject];
            return (
              <tr key={String(entry.number)}>
                <td>
                  <time>
                    {day(entry.timeMs)}, {clock(entry.timeMs)}
                  </time>
                </td>
                <td>
                  <a href={logLink(subject, entry.who)}>{entry.who}</a>
                </td>
                <td class="prose">
                  {entry.action}
                  <small>{withDates(entry.details)}</small>
                </td>
                <td>
                  {entry.subject.startsWith('player/') ? (
                    <a href={playerLink(entry.subject.slice('player/'.length))}>
                      <bdi>{nickname ?? entry.subject}</bdi>
                    </a>
                  ) : (
                    entry.subject
                  )}
                </td>
                <td class="prose">
                  <bdi>{entry.reason}</bdi>
                </td>
                <td class="prose">
                  <span class={`pill ${tone}`}>{words}</span>
                  <small>{entry.error}</small>
                </td>
              </tr>
            );
          })}
        </Table>
        <Pages at={before} first={0n} next={page?.next} turn={setBefore} />
      </section>
    </>
  );
}

/** A request's JSON, as a person would rather read it. */
const withDates = (json: string) =>
  json
    .replace(/"until_ms":"(\d{13})"/, (_, ms: string) => `"until":"${day(Number(ms))} ${clock(Number(ms))}"`)
    .replace(/^\{|\}$/g, '')
    .replace(/(,?)"(\w+)":/g, (_, comma: string, name: string) => `${comma && ', '}${name}: `)
    .replaceAll('"', '');
