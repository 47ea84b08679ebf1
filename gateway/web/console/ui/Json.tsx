type Branching = Value[] | { [name: string]: Value };
type Value = string | number | boolean | Branching;

/** Branches with more than this start folded. */
const openLimit = 12;

/** A tree whose branches stay as the reader left them while its values change. */
export const Json = ({ text }: { text: string }) => <Branch value={JSON.parse(text) as Branching} depth={0} />;

function Branch({ value, depth }: { value: Branching; depth: number }) {
  return (
    <ul class="json">
      {Object.entries<Value>(value).map(([name, inner]) => {
        const size = typeof inner === 'object' ? Object.keys(inner).length : 0;
        return (
          <li key={name}>
            {typeof inner === 'object' && size > 0 ? (
              <details open={depth === 0 && size <= openLimit}>
                <summary>
                  {name} <small>{Array.isArray(inner) ? `[${size}]` : `{${size}}`}</small>
                </summary>
                <Branch value={inner} depth={depth + 1} />
              </details>
            ) : (
              <>
                {name}: <bdi class={typeof inner}>{JSON.stringify(inner)}</bdi>
              </>
            )}
          </li>
        );
      })}
    </ul>
  );
}
