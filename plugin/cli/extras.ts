// The rows that a deployment opts into. Each is the only kind of row that opens connections or writes files.
export interface Extra {
  flag: 'with-web' | 'with-squeeze' | 'with-ledger'
  /** The package's export, and the end of the row's id. */
  name: string
  help: string
  /** The row's config as YAML lines: what a user should see without looking it up. */
  config?: string
}

export const EXTRAS: Extra[] = [
  {
    flag: 'with-web',
    name: 'fetch',
    help: 'add a fetch provider that reads whole pages and PDFs, and turn on web_fetch',
    config:
      '## public-only refuses private and loopback addresses. unrestricted lifts that.\nnetworkPolicy: public-only\n',
  },
  { flag: 'with-squeeze', name: 'squeeze', help: 'shorten oversized tool output, and keep the original' },
  { flag: 'with-ledger', name: 'ledger', help: 'add the evidence ledger and sealed reports' },
]

/** The services that the rows give one another. A preset may publish one only inside a group that isolates it. */
export const SHARED_SERVICES = ['ravenTasks', 'researchReport']

export function fetches(extras: Extra[]): boolean {
  return extras.some(({ flag }) => flag === 'with-web')
}
