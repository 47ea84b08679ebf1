import { guide as text } from '../../text/guide';
import { Page } from '../../ui/Page';
import { Contents } from './Contents';

export default function Guide() {
  return (
    <Page title={text.title} lead={text.lead} narrow>
      <Contents />
    </Page>
  );
}
