import { PieceIcon } from '../../board/Piece';
import { guide as text } from '../../text/guide';
import { chapters } from './chapters';

export function Contents() {
  return (
    <ul class="list syllabus">
      {chapters.map(({ id, piece }) => (
        <li key={id}>
          <a href={`/guide/${id}`}>
            <PieceIcon kind={piece} army="white" />
            <span class="grow">
              <b>{text.chapters[id].title}</b> <small>{text.chapters[id].about}</small>
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
