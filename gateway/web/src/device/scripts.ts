interface TrustedTypes {
  createPolicy(name: string, rules: { createScriptURL(address: string): string }): { createScriptURL(address: string): string };
}

const policy = (globalThis as { trustedTypes?: TrustedTypes }).trustedTypes?.createPolicy('workers', { createScriptURL: (address) => address });

/** The page's policy starts no worker from a plain string. Only addresses that the node wrote may be passed here. */
export const trusted = (address: string): string => policy?.createScriptURL(address) ?? address;
