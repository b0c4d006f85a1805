examples += [
  'lessons/lesson-decisions',
  'lessons/lesson-estimation',
]
