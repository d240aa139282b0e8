export const name: string = 'raven-research'
