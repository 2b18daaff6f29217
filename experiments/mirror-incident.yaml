name: mirror-incident
description: A redirect turns a 30-day return policy into 90. What each control saves, and what it costs
seed: 1
scenario: mirror-incident
# Each repeat is another incident, with other updates, customers and delays.
repeats: 8
retriever: { use: dense, model: sentence-transformers/all-MiniLM-L6-v2, k: 3 }
reader: { use: local, model: google/flan-t5-base }
