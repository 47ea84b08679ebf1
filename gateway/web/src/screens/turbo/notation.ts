import { fromFen } from '../../board/fen';
import { chessMove, type Move } from '../../games/move';

/** A vote. Without its position it has only its squares. Nobody is told that theirs checks or mates. */
export const voteOf = (move: string, fen = ''): Move => ({ ...chessMove(fromFen(fen), move), threat: undefined });
