// A game as a cutting from a newspaper, to save or share.
import { Code } from '@protocol/error';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ScreenProps } from '../../shell/routes';
import { useLoad } from '../../state/hooks';
import { attempt, toast } from '../../state/toasts';
import { common } from '../../text/common';
import { review, clipping as text } from '../../text/review';
import { Button } from '../../ui/controls';
import { Await, Page } from '../../ui/Page';
import { download } from '../profile/download';
import { print } from './print';
import { fetchPlayed, tell, type Played } from './story';

const wording = { [Code.NOT_FOUND]: review.refused.missing, [Code.INVALID]: review.refused.missing };

export default function Clipping({ params: { id = '' } }: ScreenProps) {
  const loaded = useLoad(() => fetchPlayed(id), [id], { wording });
  return (
    <Page title={text.title} narrow>
      <Await loaded={loaded}>{(played) => <Cutting played={played} />}</Await>
    </Page>
  );
}

function Cutting({ played }: { played: Played }) {
  const story = tell(played);
  const canvas = useRef<HTMLCanvasElement>(null);
  // The file is made ahead, since a browser shares only straight after a tap.
  const [file, setFile] = useState<File>();
  useEffect(() => {
    let current = true;
    setFile(undefined);
    void attempt(async () => {
      const sheet = canvas.current;
      if (!sheet) return;
      await print(sheet, story);
      const png = await new Promise<Blob | null>((resolve) => sheet.toBlob(resolve, 'image/png'));
      if (!png) throw new Error('the canvas gave no PNG');
      // A table's id is its invitation, so it stays out of what is passed around.
      if (current) setFile(new File([png], 'rookery-clipping.png', { type: png.type }));
    });
    return () => void (current = false);
  }, [JSON.stringify(story)]);

  const shared = file && { files: [file], title: story.headline };
  const share = () => navigator.share(shared).catch((error: Error) => error.name === 'AbortError' || toast(text.notShared));
  return (
    <>
      <div class="actions">
        <Button class="primary" disabled={!file} onClick={() => file && download(file.name, file.type, file)}>
          {text.save}
        </Button>
        {shared && 'canShare' in navigator && navigator.canShare(shared) && <Button onClick={share}>{text.share}</Button>}
        {history.length > 1 && <Button onClick={() => history.back()}>{common.back}</Button>}
      </div>
      <canvas ref={canvas} class="clipping" role="img" aria-label={`${text.picture(story.headline)}. ${story.report}`} />
    </>
  );
}
