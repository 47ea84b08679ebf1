// The player's reviews, and the ways to another.
import type { ReviewSummary } from '@protocol/review';
import { ready } from '../../device/state';
import { variantName } from '../../games/describe';
import { useLoad } from '../../state/hooks';
import { server } from '../../state/session';
import { device } from '../../text/device';
import { review as text } from '../../text/review';
import { Await, Section } from '../../ui/Page';
import { Sheet } from '../profile/Sheet';
import { datePlayed } from './describe';
import { Progress } from './Findings';
import { ImportPgn } from './ImportPgn';
import { namesOf } from './names';

const refreshMs = 3000;

export default function Reviews() {
  const loaded = useLoad(() => server().ask('listReviews', {}, 'reviewList'), [], { everyMs: refreshMs });
  return (
    <Sheet title={text.title} lead={text.lead} wide>
      {() => (
        <div class="columns">
          <Section title={text.own.title}>
            <Await loaded={loaded}>
              {({ reviews, leftToday }) => (
                <>
                  {reviews.length > 0 ? <ul class="list review-list">{reviews.map(entry)}</ul> : <p class="empty">{text.own.empty}</p>}
                  <p class="note">
                    {ready.value ? device.noReviewLimit : text.own.left(leftToday)} {text.own.kept}
                  </p>
                </>
              )}
            </Await>
            <a class="button" href="/profile/games">
              {text.own.saved}
            </a>
          </Section>
          <ImportPgn />
        </div>
      )}
    </Sheet>
  );
}

function entry(summary: ReviewSummary) {
  const { setup, plies = 0 } = summary.game ?? {};
  return (
    <li key={summary.id}>
      <div class="grow">
        <a href={`/review/${summary.id}`}>
          <bdi>{text.versus(...namesOf(summary))}</bdi>
        </a>
        <small>{[variantName(setup?.variant), text.pgn.moves(Math.ceil(plies / 2)), datePlayed(summary)].filter(Boolean).join(' · ')}</small>
        {summary.analysed <= plies && <Progress done={summary.analysed} plies={plies} />}
      </div>
    </li>
  );
}
