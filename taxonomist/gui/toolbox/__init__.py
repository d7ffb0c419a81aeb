"""Rules, the choice of classifier and terms, what a class has learnt, and Compare."""
