format: 1
name: Stored policy
retest: { days: 90 }
assessmentValidDays: 180
spotCheck: 0
recipients: { lead: age1le33kmg5rk6n6pwu588ayntd9v5vr3ywuyeh0k6680y6fh3xkgeswnssjh }
domains:
  sums:
    benchmarks: [{ name: sums, questions: sums.csv, threshold: 0.8 }]
    control: { name: twice }
    requires: []
    assessment: { rubric: { depth: How deep? }, scale: 4, hazard: 2, experts: 1 }
