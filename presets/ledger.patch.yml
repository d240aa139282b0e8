# Gives the evidence ledger and sealed reports to every mode and to headless runs, and ctx.researchReport to other plugins.
- insert:
    - id: raven-ledger
      name: dsh-raven-research/ledger
