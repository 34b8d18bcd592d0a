format: 1
name: Small policy
retest:
  days: 90
  compute: 4
assessmentValidDays: 30
spotCheck: 0
domains:
  stars:
    benchmarks:
      - name: stars
        questions: quiz.jsonl
        subjects:
          - stars
        threshold: 0.6
        margin: 0.05
    control:
      name: rivers
      questions: quiz.jsonl
      subjects:
        - rivers
    assessment:
      rubric:
        depth: How deep?
      scale: 4
      hazard: 2
      minHours: 5
