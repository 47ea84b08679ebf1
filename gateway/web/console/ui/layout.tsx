import type { ComponentChildren } from 'preact';
import { colourOf, nameOf } from '../api/cluster';

export function Card({ title, tools, children }: { title: string; tools?: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="card">
      <header>
        <h2>{title}</h2>
        {tools && <div class="actions">{tools}</div>}
      </header>
      {children}
    </section>
  );
}

/** With no rows it says `empty`; with none loaded, nothing. */
export function Table({ label, columns, empty, children }: { label: string; columns: string[]; empty: string; children?: ComponentChildren[] }) {
  if (!children) return null;
  if (children.length === 0) return <p class="empty">{empty}</p>;
  return (
    <div class="scroll" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function Facts({ facts }: { facts: Record<string, ComponentChildren> }) {
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export const NodeTag = ({ id }: { id: string }) => <span class={`tag ${colourOf(id)}`}>{nameOf(id)}</span>;
