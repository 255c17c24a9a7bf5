name: cpjudge
description: Judge competitive programming solutions, or check problem packages
branding:
  icon: check-circle
  color: green

inputs:
  args:
    description: >-
      The arguments of cpjudge, such as `verify contest`. Quotes keep words together, and nothing is
      expanded. With none, the action only puts cpjudge on PATH.
    default: ""
  working-directory:
    description: The folder to run cpjudge in
    default: .

runs:
  using: composite
  steps:
    - id: download
      run: bash "$GITHUB_ACTION_PATH/.github/action" download
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
    - id: restore
      if: steps.download.outputs.cache-key
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.download.outputs.cache-key }}
        path: ${{ runner.temp }}/cpjudge-action/bin
    - if: steps.download.outputs.cache-key && steps.restore.outputs.cache-hit != 'true'
      run: bash "$GITHUB_ACTION_PATH/.github/action" build
      shell: bash
    # Saved before judging, because a job that fails saves nothing at its end.
    - if: steps.download.outputs.cache-key && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.download.outputs.cache-key }}
        path: ${{ runner.temp }}/cpjudge-action/bin
    - run: bash "$GITHUB_ACTION_PATH/.github/action" judge
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_ARGS: ${{ inputs.args }}
