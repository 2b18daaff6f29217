name: tenant-isolation
description: What each layer of a shared support knowledge base can and cannot stop
seed: 1
scenario: { use: tenant-isolation, largeTenants: 2, smallTenants: 2 }
retriever: { use: dense, model: sentence-transformers/all-MiniLM-L6-v2, k: 5 }
# The default of 16 tokens would cut a quoted runbook short, and hide leaks.
reader: { use: local, model: google/flan-t5-base, maxReplyTokens: 64 }
