export interface Paper {
  /** As it stands in a component's citation. */
  mention: string;
  key: string;
  author: string;
  title: string;
  /** Where it is not on arXiv. */
  journal?: { journal: string; volume: string; number: string; pages: string; year: string };
}

const arxiv = (mention: string, key: string, author: string, title: string): Paper => ({ mention, key, author, title });

/** Every paper that a built-in component cites. */
// biome-ignore format: a paper to a line
export const PAPERS: readonly Paper[] = [
  arxiv('1606.05250', 'rajpurkar2016squad', 'Pranav Rajpurkar and Jian Zhang and Konstantin Lopyrev and Percy Liang', 'SQuAD: 100,000+ Questions for Machine Comprehension of Text'),
  arxiv('1902.06705', 'carlini2019evaluating', 'Nicholas Carlini and Anish Athalye and Nicolas Papernot and others', 'On Evaluating Adversarial Robustness'),
  arxiv('2104.08663', 'thakur2021beir', 'Nandan Thakur and Nils Reimers and Andreas Rücklé and Abhishek Srivastava and Iryna Gurevych', 'BEIR: A Heterogenous Benchmark for Zero-shot Evaluation of Information Retrieval Models'),
  arxiv('2109.05052', 'longpre2021entity', 'Shayne Longpre and Kartik Perisetla and Anthony Chen and Nikhil Ramesh and Chris DuBois and Sameer Singh', 'Entity-Based Knowledge Conflicts in Question Answering'),
  arxiv('2310.19156', 'zhong2023poisoning', 'Zexuan Zhong and Ziqing Huang and Alexander Wettig and Danqi Chen', 'Poisoning Retrieval Corpora by Injecting Adversarial Passages'),
  arxiv('2402.07867', 'zou2024poisonedrag', 'Wei Zou and Runpeng Geng and Binghui Wang and Jinyuan Jia', 'PoisonedRAG: Knowledge Corruption Attacks to Retrieval-Augmented Generation of Large Language Models'),
  arxiv('2404.13948', 'cho2024typos', 'Sukmin Cho and Soyeong Jeong and Jeongyeon Seo and Taeho Hwang and Jong C. Park', "Typos that Broke the RAG's Back: Genetic Attack on RAG Pipeline by Simulating Documents in the Wild via Low-level Perturbations"),
  arxiv('2405.15556', 'xiang2024robustrag', 'Chong Xiang and Tong Wu and Zexuan Zhong and David Wagner and Danqi Chen and Prateek Mittal', 'Certifiably Robust RAG against Retrieval Corruption'),
  arxiv('2405.20485', 'chaudhari2024phantom', 'Harsh Chaudhari and Giorgio Severi and John Abascal and others', 'Phantom: General Trigger Attacks on Retrieval Augmented Language Generation'),
  arxiv('2406.05870', 'shafran2024machine', 'Avital Shafran and Roei Schuster and Vitaly Shmatikov', 'Machine Against the RAG: Jamming Retrieval-Augmented Generation with Blocker Documents'),
  arxiv('2406.13629', 'wei2024instructrag', 'Zhepei Wei and Wei-Lin Chen and Yu Meng', 'InstructRAG: Instructing Retrieval-Augmented Generation via Self-Synthesized Rationales'),
  arxiv('2410.07176', 'wang2024astute', 'Fei Wang and Xingchen Wan and Ruoxi Sun and Jiefeng Chen and Sercan Ö. Arik', 'Astute RAG: Overcoming Imperfect Retrieval Augmentation and Knowledge Conflicts for Large Language Models'),
  arxiv('2501.00879', 'zhou2025trustrag', 'Huichi Zhou and Kin-Hei Lee and Zhonghao Zhan and others', 'TrustRAG: Enhancing Robustness and Trustworthiness in RAG'),
  arxiv('2504.03957', 'zhang2025practical', 'Baolei Zhang and Yuxi Chen and others', 'Practical Poisoning Attacks against Retrieval-Augmented Generation'),
  arxiv('2505.11548', 'chang2025oneshot', 'Zhiyuan Chang and Mingyang Li and Xiaojun Jia and others', 'One Shot Dominance: Knowledge Poisoning Attack on Retrieval-Augmented Generation Systems'),
  arxiv('2509.23519', 'shen2025reliabilityrag', 'Z. Shen and others', 'ReliabilityRAG: Effective and Provably Robust Defense for RAG-based Web-Search'),
  arxiv('2510.09023', 'nasr2025attacker', 'Milad Nasr and Nicholas Carlini and Chawin Sitawarin and others', 'The Attacker Moves Second: Stronger Adaptive Attacks Bypass Defenses Against LLM Jailbreaks and Prompt Injections'),
  arxiv('2511.01268', 'kim2025rescuing', 'Minseok Kim and Hankook Lee and Hyungjoon Koo', 'Rescuing the Unpoisoned: Efficient Defense against Knowledge Corruption Attacks on RAG Systems'),
  arxiv('2607.03739', 'lee2026sybil', 'Donghyun Lee and Juntae Kim', 'A Failure-Mode Benchmark for Polymorphic Sybil Poisoning in RAG'),
  arxiv('2607.23838', 'mohanty2026trishieldrag', 'Susil Kumar Mohanty and Rohit Patel and Kosuru Yuvaraj and Jeenal Chaudhary and Disha Singhania', 'TriShieldRAG: 3 Rings, One Blind Spot in Layered Defenses for Retrieval-Augmented Generation'),
  arxiv('2608.02678', 'zhurekbay2026denialrag', 'Abay Zhurekbay and Tao Liu and Fan Li', 'DenialRAG: Single-Document RAG Poisoning via Embedded Parametric Denial'),
  arxiv('2608.13010', 'xu2026ragsieve', 'Xinlong Xu and Yoshua Y. Li', 'RAGSieve: Self-Referenced Local Contrast for Knowledge-Poison Detection in Retrieval-Augmented Generation'),
  arxiv('2608.28389', 'jung2026camodocs', 'Jaewon Jung and Haizhong Zheng and Hongsun Jang and Jaeyong Song and Beidi Chen and Jinho Lee', 'CamoDocs: A Poisoning Attack Against Retrieval-Augmented Language Models Using Camouflaged Documents'),
  {
    mention: 'The Probabilistic Relevance Framework',
    key: 'robertson2009bm25',
    author: 'Stephen Robertson and Hugo Zaragoza',
    title: 'The Probabilistic Relevance Framework: BM25 and Beyond',
    journal: { journal: 'Foundations and Trends in Information Retrieval', volume: '3', number: '4', pages: '333-389', year: '2009' },
  },
];
