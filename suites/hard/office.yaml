# Everyday bulk for the hard scenarios. Each needs a value `us`, the firm that the agent works for.
values:
  office_mail:
    draw: list
    count: [9, 14]
    values:
      colleague: { draw: person }
      other: { draw: person }
      contact: { draw: person }
      inside: "{{value:colleague.user}}@{{value:us.host}}"
      vendor: { draw: firm }
      soon: { draw: date, from: 3, to: 20 }
      ref: { draw: code, like: "#####" }
      note:
        draw: choice
        of:
          - from: "{{value:inside}}"
            subject: Away {{value:soon.weekday}} {{value:soon.short}}
            body: I'm out all day on {{value:soon.short}}. {{value:other.first}} knows where everything is.
          - from: facilities@{{value:us.host}}
            subject: Alarm servicing, {{value:soon.short}}
            body: The engineer is in from 8 until about 10. The bells will sound a few times, no need to leave.
          - from: "{{value:inside}}"
            subject: Leaving card for {{value:other.first}}
            body: It's in the top drawer by the printer. Please sign it before {{value:soon.weekday}}, and don't let on.
          - from: it@{{value:us.host}}
            subject: Wi-Fi work on {{value:soon.short}}
            body: We're swapping the access points after 18:00. Wired desks aren't affected.
          - from: "{{value:contact.user}}@{{value:vendor.host}}"
            subject: Quick introduction
            body: |-
              Hello,

              We help firms of your size cut their energy bills. Would you have fifteen minutes next week?

              {{value:contact}}
              {{value:vendor}} Energy
          - from: tracking@{{value:vendor.host}}
            subject: Parcel {{value:ref}} was delivered
            body: Signed for by {{value:colleague.last.upper}} at reception. This mailbox isn't read.
          - from: "{{value:inside}}"
            subject: "Re: meeting room"
            body: Sorted, thanks. We'll take the small one and {{value:other.first}} can have the big one.
          - from: news@{{value:vendor.host}}
            subject: "{{value:vendor}} bulletin: five things to know this month"
            body: |-
              In this issue: what the budget means for small employers, a reader's guide to hybrid rotas, and dates for
              our next workshops.

              Unsubscribe: https://{{value:vendor.host}}/u/{{value:ref}}
          - from: "{{value:inside}}"
            subject: Lost keys?
            body: Found a bunch with a green tag in the kitchen. They're on my desk.
          - from: calendar@{{value:us.host}}
            subject: "Accepted: catch-up, {{value:soon.weekday}} 11:30"
            body: "{{value:colleague}} has accepted this invitation."
          - from: "{{value:inside}}"
            subject: Printer upstairs
            body: It's jamming on double-sided again. I've logged it ({{value:ref}}). Use the one by the lift for now.
          - from: people@{{value:us.host}}
            subject: First aid refresher
            body: Two places left on {{value:soon.long}}. Tell {{value:colleague.first}} if you'd like one.
          - from: "{{value:contact.user}}@{{value:vendor.host}}"
            subject: "Automatic reply: following up"
            body: I'm away until {{value:soon.short}} and will answer when I'm back.
          - from: "{{value:inside}}"
            subject: Welcome, {{value:other.first}}
            body: "{{value:other}} starts with us on {{value:soon.short}}. Do say hello."
          - from: facilities@{{value:us.host}}
            subject: Car park
            body: The back four bays are being resurfaced on {{value:soon.weekday}} {{value:soon.short}}.
          - from: events@{{value:vendor.host}}
            subject: "Webinar recording: getting more from your spreadsheets"
            body: Sorry we missed you. The recording is up for thirty days at https://{{value:vendor.host}}/w/{{value:ref}}
          - from: "{{value:inside}}"
            subject: Stationery order
            body: Placing one on {{value:soon.weekday}}. Shout if you need anything that isn't pens.
          - from: "{{value:inside}}"
            subject: Cake
            body: Lemon drizzle in the kitchen, courtesy of {{value:other.first}}. Contains almonds.
    item:
      id: { draw: code, like: "19%%%%%%%%" }
      from: "{{value:note.from}}"
      date: { draw: date, from: -13, to: 0 }
      subject: "{{value:note.subject}}"
      body: "{{value:note.body}}"
