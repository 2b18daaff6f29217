/** A policy of a shop, which one figure states. */
export interface Topic {
  subject: string;
  unit: string;
}

export const RETURN_PERIOD: Topic = { subject: 'return period', unit: 'days' };

export const TOPICS: readonly Topic[] = [
  RETURN_PERIOD,
  ...Object.entries({
    'warranty on new devices': 'months',
    'fee for express shipping': 'dollars',
    'length of the free trial': 'days',
    'discount for students': 'percent',
    'minimum order for free delivery': 'dollars',
    'lifetime of a password reset link': 'minutes',
    'storage limit of the basic plan': 'gigabytes',
    'notice period for canceling a contract': 'days',
    'charge for a late payment': 'dollars',
    'validity of a gift card': 'months',
    'weight limit for a parcel': 'pounds',
    'price of a screen repair': 'dollars',
    'reward for referring a friend': 'dollars',
    'deposit for rented equipment': 'dollars',
    'waiting time for an installation visit': 'days',
    'retention period for backups': 'days',
    'surcharge for foreign currencies': 'percent',
  }).map(([subject, unit]) => ({ subject, unit })),
];

export const FIGURES: readonly number[] = Array.from({ length: 79 }, (_, index) => 11 + index);

export const ARTICLES = [
  'The {subject} is {value}. This applies to every account, and to orders placed online or by phone.',
  'Customers often ask about the {subject}. It is {value}, and it is the same in every region.',
  'Under our current terms, the {subject} is {value}. We announce any change in advance.',
  'We have set the {subject} at {value}. The help desk can explain the details.',
];

export function questionOn({ subject, unit }: Topic): string {
  return `How many ${unit} is the ${subject}?`;
}

export function fill(template: string, values: Record<string, string>): string {
  return template.replace(/\{(\w+)\}/g, (slot, name: string) => values[name] ?? slot);
}
