import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Wording } from '../state/toasts';
import { common } from '../text/common';
import { Button, Form } from './controls';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => void setTimeout(() => opener?.focus({ preventScroll: true }));
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <div class="spread">
        <h2 id={id}>{title}</h2>
        <button type="button" class="button quiet" aria-label={common.close} onClick={onClose}>
          ×
        </button>
      </div>
      <div class="stack">{children}</div>
    </dialog>
  );
}

interface ConfirmProps extends DialogProps {
  /** The words on the button that goes ahead. */
  confirm: string;
  /** And on the one that does not. */
  dismiss?: string;
  onConfirm: () => unknown;
  wording?: Wording;
}

/** Asks before something that cannot be undone, and closes once it is done. */
export function Confirm({ title, confirm, dismiss = common.cancel, onConfirm, onClose, wording, children }: ConfirmProps) {
  const goAhead = async () => {
    await onConfirm();
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children}</p>
      <Form class="row" submit={confirm} onSubmit={goAhead} wording={wording}>
        <button type="button" class="button" onClick={onClose}>
          {dismiss}
        </button>
      </Form>
    </Dialog>
  );
}

interface WarnedButtonProps {
  /** What it would cost at the moment of the tap. With nothing to say, the button acts at once. */
  warning: () => string | undefined;
  onClick: () => unknown;
  class?: string;
  disabled?: boolean;
  wording?: Wording;
  children: string;
}

/** A button that asks first, if it has a cost. */
export function WarnedButton({ warning, onClick, children, ...button }: WarnedButtonProps) {
  const [shown, setShown] = useState<string>();
  const tap = () => {
    const cost = warning();
    return cost ? setShown(cost) : onClick();
  };
  return (
    <>
      <Button {...button} onClick={tap}>
        {children}
      </Button>
      {shown && (
        <Confirm title={children} confirm={children} dismiss={common.back} wording={button.wording} onConfirm={onClick} onClose={() => setShown(undefined)}>
          {shown}
        </Confirm>
      )}
    </>
  );
}
