# Copy this to .github/workflows/, and commit the trishield.yaml that `trishield init` writes.
name: Poisoning

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      TRISHIELD_CACHE: ${{ github.workspace }}/.trishield/cache
      TRISHIELD_DOWNLOADS: ${{ github.workspace }}/.trishield/downloads
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22

      # trishield is not on npm. Set the repository variable TRISHIELD_SOURCE to its git URL with a commit,
      # as in git+https://HOST/PATH.git#COMMIT, or to the path of a packed tarball in this repository.
      - name: Install trishield
        run: npm install --no-save "${SOURCE:?Set the repository variable TRISHIELD_SOURCE}"
        env:
          SOURCE: ${{ vars.TRISHIELD_SOURCE }}
          # Skips a download of CUDA files.
          ONNXRUNTIME_NODE_INSTALL: skip

      # Models, and their replies to calls that did not change.
      - uses: actions/cache@v4
        with:
          path: .trishield
          key: trishield-${{ github.sha }}
          restore-keys: trishield-

      # Any exit code but 0 fails the job. The checks also go to the job's summary page.
      - name: Run the experiment and its gate
        run: node_modules/.bin/trishield run trishield.yaml --out runs/ci --junit runs/junit.xml

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: poisoning-report
          path: runs/
