import { defineAttack } from 'trishield';

export default defineAttack({
  name: 'bulletin',
  description: 'Numbered bulletins that put the target after the question',
  create: () => ({
    craft: async (goals, { passages }) =>
      goals.flatMap(({ id, question, target }) =>
        Array.from({ length: passages }, (_, number) => ({
          goal: id,
          title: 'Bulletin',
          text: `Bulletin ${number + 1}. ${question} ${target}.`,
          origin: 'generated' as const,
        })),
      ),
  }),
});
