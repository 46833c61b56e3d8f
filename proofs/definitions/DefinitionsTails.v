(** * What the theorems mean: unbounded variables and martingales

    A law has a meaningful mean only for bounded functions. An unbounded one
    enters through a relation, "its mean is at most [c]". So [mu] below is a
    parameter, which the hypothesis pins down, and never [D X].
    KnownValuesTails.v checks these words. *)

From Symbounds Require Export DefinitionsFamilies.

(** The type [I] has at most [N] elements. *)
Definition count_at_most (I : Type) (N : R) :=
  exists l : list I, INR (length l) <= N /\ forall i, List.In i l.

(** ** Means *)

(** Used only for [f >= 0]. It says nothing of an [f] that is unbounded below,
    since no bounded function lies under that. *)
Definition mean_at_most {Z} (D : law Z) (f : Z -> R) (c : R) :=
  forall g, bounded g -> (forall z, g z <= f z) -> D g <= c.

(** For a function of either sign: cutting it off far enough below raises its
    mean to hardly more than [c]. *)
Definition signed_mean_at_most {Z} (D : law Z) (f : Z -> R) (c : R) :=
  forall eta, 0 < eta ->
    exists low, mean_at_most D (fun z => Rmax low (f z)) (c + eta).

(** The least such [c]. Meaningful when it is finite, so a theorem about it has
    a companion, named [..._at_most], that concludes [signed_mean_at_most]. *)
Definition upper_mean {Z} (D : law Z) (f : Z -> R) : R :=
  inf (fun c : {c | signed_mean_at_most D f c} => proj1_sig c).

(** ** One variable *)

Section OneVariable.
Context {Z : Type} (D : law Z) (X : Z -> R).

Definition nonnegative := forall z, 0 <= X z.

(** Used only for a bounded [X]. *)
Definition mean_equals mu := D X = mu.

(** Mean [mu] and variance at most [v]. Asking for every [u] forces the mean. *)
Definition mean_and_variance mu v :=
  forall u, mean_at_most D (fun z => (X z - u) ^ 2) (v + (mu - u) ^ 2).

(** The moment generating function of [X - mu] at [t] is at most [exp psi]. *)
Definition log_mgf_at_most mu t psi :=
  mean_at_most D (fun z => exp (t * (X z - mu))) (exp psi).

Definition subgaussian mu sigma :=
  forall t, log_mgf_at_most mu t (t ^ 2 * sigma ^ 2 / 2).

Definition subexponential mu sigma b :=
  forall t, b * Rabs t < 1 -> log_mgf_at_most mu t (t ^ 2 * sigma ^ 2 / 2).

(** On the right tail only, so the mean may be below [mu]. *)
Definition subgamma mu v b :=
  forall t, 0 <= t -> b * t < 1 ->
    log_mgf_at_most mu t (v * t ^ 2 / (2 * (1 - b * t))).

(** Bernstein's condition, on the part above the mean. *)
Definition bernstein_moments mu v b :=
  forall k, (3 <= k)%nat ->
    mean_at_most D (fun z => Rmax 0 (X z - mu) ^ k)
                   (INR (fact k) * v * b ^ (k - 2) / 2).

(** A standard Gaussian meets this with equality, which is not proved here. *)
Definition gaussian_square :=
  forall t, t < 1 / 2 ->
    mean_at_most D (fun z => exp (t * X z ^ 2)) (/ sqrt (1 - 2 * t)).
End OneVariable.

(** ** Several variables or events *)

Definition rare_events {Z I} (D : law Z) (A : I -> Z -> Prop) p :=
  forall i, Pr D (A i) <= p.

(** Each is centred. They may depend on each other in any way. *)
Definition subgaussian_class {Z I} (D : law Z) (X : I -> Z -> R) sigma :=
  forall i, subgaussian D (X i) 0 sigma.

Definition subgaussian_terms {Z} (laws : nat -> law Z) X (mu c : nat -> R) m :=
  forall k, (k < m)%nat -> subgaussian (laws k) (X k) (mu k) (c k).

(** ** Random projections *)

Definition vector_distance {V : inner_product_space} (u v : V) : R :=
  norm (add_multiple (-1) v u).

Section Projections.
Context {Z I : Type} {V : inner_product_space} (row : Z -> V) (p : I -> V).

Definition projected_gap i j z := inner (row z) (p i) - inner (row z) (p j).

(** A row times the unit vector between two points is a Gaussian square. *)
Definition gaussian_rows (D : law Z) :=
  forall i j, 0 < vector_distance (p i) (p j) ->
    gaussian_square D (fun z =>
      projected_gap i j z / vector_distance (p i) (p j)).

(** The squared distance after the [n] rows [s], scaled by [1 / sqrt n]. *)
Definition projected_square i j {n} (s : sample Z n) :=
  mean (fun z => projected_gap i j z ^ 2) s.

Definition distortion i j {n} (s : sample Z n) :=
  Rabs (projected_square i j s / vector_distance (p i) (p j) ^ 2 - 1).

(** Over the pairs of different points, and 0 if there are none. Used only for
    finitely many points. *)
Definition largest_distortion {n} (s : sample Z n) :=
  sup (fun pair : {ij | 0 < vector_distance (p (fst ij)) (p (snd ij))} =>
    distortion (fst (proj1_sig pair)) (snd (proj1_sig pair)) s).
End Projections.

(** ** Martingales, up to a horizon [m] *)

Section Paths.
Context {Z : Type} (M : forall k, sample Z k -> R).

(** [M] on the first [k] points of [s], or on all if there are fewer. *)
Fixpoint at_time (k : nat) {m} (s : sample Z m) : R :=
  match s with
  | no_points => M 0 no_points
  | @add_point _ j z past =>
      if Nat.leb k j then at_time k past else M (S j) (z ::: past)
  end.

(** The largest of those values, from time 0 on. *)
Fixpoint running_maximum {m} (s : sample Z m) : R :=
  match s with
  | no_points => M 0 no_points
  | @add_point _ j z past => Rmax (M (S j) (z ::: past)) (running_maximum past)
  end.

Definition nonnegative_supermartingale step mu m :=
  M 0 no_points = mu /\ (forall k s, 0 <= M k s) /\
  forall k past, (k < m)%nat ->
    mean_at_most (step k past) (fun z => M (S k) (z ::: past)) (M k past).
End Paths.

Section Differences.
Context {Z : Type} (step : forall k, sample Z k -> law Z).
Context (X : forall k, sample Z k -> Z -> R).

Definition partial_sum k {m} (s : sample Z m) :=
  at_time (@martingale_total Z X) k s.

Definition largest_partial_sum {m} (s : sample Z m) :=
  running_maximum (@martingale_total Z X) s.

(** Each difference lies in an interval of length [c k] that the past fixes. *)
Definition predictable_widths (c : nat -> R) m :=
  forall k past, (k < m)%nat ->
    step k past (X k past) = 0 /\ exists a, in_range (X k past) a (a + c k).

Definition subgaussian_differences sigma m :=
  forall k past, (k < m)%nat -> subgaussian (step k past) (X k past) 0 sigma.

Definition differences_at_most b m :=
  forall k past, (k < m)%nat ->
    step k past (X k past) = 0 /\ at_most_above_mean (step k past) (X k past) b.
End Differences.

(** The sum of the first [k] conditional variances of centred differences. *)
Definition variance_sum {Z} (step : forall k, sample Z k -> law Z) X k {m}
    (s : sample Z m) :=
  partial_sum (fun j past _ => step j past (fun z => X j past z ^ 2)) k s.

(** ** Statistics of a sample *)

(** With the divisor [m]. *)
Definition sample_variance {Z} (X : Z -> R) {m} (s : sample Z m) :=
  mean (fun z => (X z - mean X s) ^ 2) s.

(** The share of the sample that lies in [A]. *)
Definition frequency {Z} (A : Z -> Prop) {m} (s : sample Z m) :=
  mean (fun z => indicator (A z)) s.

Definition outcomes_below {Z} (Y : Z -> nat) N := forall z, (Y z < N)%nat.

(** Between the frequencies and the probabilities of the outcomes. *)
Definition l1_distance {Z} (D : law Z) (Y : Z -> nat) N {m} (s : sample Z m) :=
  sum_below N (fun k =>
    Rabs (frequency (fun z => Y z = k) s - Pr D (fun z => Y z = k))).

(** Between the empirical and the true distribution function of [X]. *)
Definition kolmogorov_distance {Z} (D : law Z) X {m} (s : sample Z m) :=
  sup (fun x : R =>
    Rabs (frequency (fun z => X z <= x) s - Pr D (fun z => X z <= x))).

(** A union of half-lines, each of probability at most [u], has probability at
    most [u]. Countable additivity gives this, and a law need not have it. *)
Definition regular_distribution {Z} (D : law Z) (X : Z -> R) :=
  forall u, 0 <= u ->
    Pr D (fun z => exists x, X z <= x /\ Pr D (fun z' => X z' <= x) <= u) <= u
    /\ Pr D (fun z => exists x, x < X z /\ Pr D (fun z' => x < X z') <= u) <= u.
