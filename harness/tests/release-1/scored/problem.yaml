problem_format_version: 2025-09
name: Scores
type: scoring
limits: {time_limit: 5, code: 1}
