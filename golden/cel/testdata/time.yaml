- kind: Timestamps
  schema: {type: string}
  values: ["2024-02-29T23:59:59Z", "2023-02-29T00:00:00Z", "1969-12-31T23:59:59.999999999Z", "2024-03-10T07:30:00.120+05:30",
    "2024-12-31T23:00:00,5-08:00", "0001-01-01T00:00:00Z", "0000-12-31T23:59:59Z", "9999-12-31T23:59:59Z", "2024-01-01T1:02:03Z",
    "2024-01-01t00:00:00z", "2024-01-01T00:00:00", "2024-01-01T24:00:00Z", "2024-01-01T00:00:00+24:60", "2024-01-01T00:00:00.1234567891-00:00"]
  splices: 150
  prints: |
    [string(timestamp(self)), string(timestamp(int(timestamp(timestamp(self)))))]
    [timestamp(self)].map(t, [t.getFullYear(), t.getMonth(), t.getDayOfYear(), t.getDayOfMonth(), t.getDate(), t.getDayOfWeek()])
    [timestamp(self)].map(t, [t.getHours(), t.getMinutes(), t.getSeconds(), t.getMilliseconds()])
    [timestamp(self) + duration('90m'), duration('1ns') + timestamp(self)]
    timestamp(self) - duration('1.5s')
    timestamp(self) - timestamp('2000-01-01T00:00:00+01:00')
    [timestamp('2024-03-01T00:59:59+01:00')].map(t, [timestamp(self) < t, timestamp(self) <= t, timestamp(self) > t, timestamp(self) >= t, timestamp(self) == t])
    type(timestamp(self)) == google.protobuf.Timestamp

- kind: Zones
  schema: {type: object, required: [at, zone], properties: {at: {type: string, format: date-time}, zone: {type: string}}}
  fields:
    at: ["2024-03-10T06:59:59.5Z", "2024-03-10T07:00:00Z", "2023-12-31T23:30:00-01:00"]
    zone: ["", UTC, America/New_York, Asia/Kolkata, Pacific/Kiritimati, "+05:30", "-00:30", "2:0", Nowhere/Special, utc, America/new_york, "+0530", "a:b"]
  prints: |
    [self.at.getFullYear(self.zone), self.at.getMonth(self.zone), self.at.getDayOfYear(self.zone), self.at.getDayOfMonth(self.zone), self.at.getDate(self.zone)]
    [self.at.getDayOfWeek(self.zone), self.at.getHours(self.zone), self.at.getMinutes(self.zone), self.at.getSeconds(self.zone), self.at.getMilliseconds(self.zone)]

- kind: Durations
  schema: {type: string}
  values: ["", "0", 0s, 1h30m, -1.5h, +90s, .5ms, 1ns, 999ns, 1µs, 1d, "1", 1 s, 2562047h, -2562047h, 100000h0.000000001s]
  splices: 100
  prints: |
    [string(duration(self)), string(duration(duration(self)))]
    [duration(self).getHours(), duration(self).getMinutes(), duration(self).getSeconds(), duration(self).getMilliseconds()]
    duration(self) < duration('2000h') && duration(self) > duration('-2000h') ? int(duration(self)) : 0
    duration(self) + duration('1h')
    duration(self) - duration('1h')
    [duration(self) <= duration('90m'), duration(self) >= duration('90m'), duration(self) == duration('90m'), duration(self) in [duration('0s')]]
    [[duration(self), duration('1m')]].map(l, [l.min(), l.max(), l.sum()] + l.sort() + l.sortBy(d, d))
    [duration(self), duration('1m')].isSorted()
    type(duration(self)) == google.protobuf.Duration

- kind: TimeFormats
  schema:
    type: object
    properties:
      at: {type: string, format: date-time}
      day: {type: string, format: date}
      wait: {type: string, format: duration}
      times: {type: array, items: {type: string, format: date-time}}
      waits: {type: object, additionalProperties: {type: string, format: duration, nullable: true}}
  fields:
    at: ["2024-01-01T00:00:00Z", "2024-01-01t01:00:00z"]
    day: ["2024-01-01"]
    wait: [1h, 2 days]
    times: [["2024-01-01T01:00:00+01:00", "2023-01-01T00:00:00Z"], ["2024-01-01t00:00:00z", "2024-01-01T00:00:00Z"]]
    waits: [{a: 60m, b: 1w}, {a: null}]
  tests: |
    has(self.at)
    has(self.day) && has(self.wait) && self.day + self.wait > timestamp('2024-01-02T00:00:00Z')
    !has(self.at) || self.at == self.day
    self.?at.hasValue()
    has(self.times) && size(self.times) == 2
    self.times.exists(t, t == self.day)
    self.times[1] < self.day
    self.waits.all(k, self.waits[k] >= self.wait)
    self.waits.exists(k, v, v == self.wait)
    'a' in self.waits
  prints: |
    self.?wait.orValue(duration('0s'))
    self.?at.orValue(self.day)
    self.?times[?1].orValue(self.day)
    self.waits
    self.waits.filter(k, k == 'a')
    self.times[0] > self.times[1] ? [self.times.min(), self.times.max()] + self.times.sort() + self.times.sortBy(t, t) : []
    self.times[0] > self.times[1] && self.day in self.times && !self.times.isSorted()
