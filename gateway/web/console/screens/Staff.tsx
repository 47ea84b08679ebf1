import { useState } from 'preact/hooks';
import { Role } from '@admin/staff';
import { call, staff } from '../api/call';
import { usePoll } from '../api/poll';
import { Ask, Check, Failure, Field } from '../ui/controls';
import { date, words } from '../ui/format';
import { Card, Table } from '../ui/layout';
import { logLink } from './Log';

const roles: [Role, string][] = [
  [Role.READ, 'read: looks, and changes nothing'],
  [Role.SUPPORT, 'support: players and reports'],
  [Role.PAYMENTS, 'payments: tokens and memberships'],
  [Role.OPERATOR, 'operator: the cluster, backups, keys and events'],
];

export function Staff() {
  const { value: page, failure } = usePoll(15_000, () => call(staff.listAdminTokens));
  const [secret, setSecret] = useState('');
  const create = async (form: FormData) => {
    const request = { name: (form.get('name') as string).trim(), roles: roles.map(([role]) => role).filter((role) => form.has(Role[role])) };
    setSecret((await call(staff.createAdminToken, request)).secret);
  };
  const maker = (
    <Ask label="New token" title="A new admin token" action="Make the token" logged={staff.createAdminToken} submit={create}>
      <Field label="Name of its holder" name="name" required />
      {roles.map(([role, label]) => (
        <Check key={role} label={label} name={Role[role]} />
      ))}
    </Ask>
  );
  return (
    <>
      <div class="heading">
        <h1>Staff</h1>
        <p class="note">Only a node’s own token makes others.</p>
      </div>
      <Card title="Admin tokens" tools={maker}>
        {secret && (
          <p class="hint secret" role="status">
            The new token is shown only now: <b class="id">{secret}</b>
          </p>
        )}
        <Failure why={failure} />
        <Table label="Admin tokens" columns={['Name', 'Roles', 'Made', 'State']} empty="There are no named tokens.">
          {page?.tokens.map(({ name, roles, createdMs, revokedMs }) => (
            <tr key={name}>
              <td>
                <a href={logLink('', name)}>{name}</a>
              </td>
              <td>{roles.map((role) => words(Role[role])).join(', ')}</td>
              <td>{date(createdMs)}</td>
              <td>
                {revokedMs > 0n ? (
                  `revoked ${date(revokedMs)}`
                ) : (
                  <Ask label="Revoke" danger title={`Revoke the token ${name}?`} action="Revoke the token" logged={staff.revokeAdminToken} submit={() => call(staff.revokeAdminToken, { name })}>
                    <p>It stops working at once, on every node.</p>
                  </Ask>
                )}
              </td>
            </tr>
          ))}
        </Table>
      </Card>
    </>
  );
}
