(** * What the theorems mean, continued

    The words for VC theory, linear classes, the kl and binomial inverses,
    PAC-Bayes, martingales and stability. KnownValuesFamilies.v checks them. *)

From Symbounds Require Export Definitions.

(** The sum of [f k] over [k < n]. *)
Fixpoint sum_below (n : nat) (f : nat -> R) : R :=
  match n with O => 0 | S k => f k + sum_below k f end.

(** [x (x - 1) ... (x - k + 1) / k!], which is 0 for a whole [x] below [k]. *)
Fixpoint choose (x : R) (k : nat) : R :=
  match k with O => 1 | S j => choose x j * (x - INR j) / (INR j + 1) end.

Definition binomial_sum (m d : nat) : R := sum_below (S d) (choose (INR m)).

Definition floor (x : R) : R := IZR (Int_part x).

(** ** Growth function and VC dimension *)

(** [h] gives the points of [s] the labels [sigma]. *)
Fixpoint realises {Z} (h : Z -> R) {m} (s : sample Z m)
    : sample bool m -> Prop :=
  match s with
  | no_points => fun _ => True
  | z ::: s' => fun sigma =>
      h z = sign (newest sigma) /\ realises h s' (older sigma)
  end.

Section Shattering.
Context {Z I : Type} (F : I -> Z -> R).

(** How many of the [2 ^ m] labellings of [s] the class realises. *)
Definition patterns {m} (s : sample Z m) : R :=
  2 ^ m * Pr (signs m) (fun sigma => exists i, realises (F i) s sigma).

Definition growth m : R := sup (fun s : sample Z m => patterns s).

Definition shatters {m} (s : sample Z m) :=
  forall sigma, exists i, realises (F i) s sigma.

Definition vc_at_most (d : R) :=
  forall m (s : sample Z m), shatters s -> INR m <= d.

(** Meaningful when it is finite, so each theorem about it has a companion,
    named [..._at_most], that concludes [vc_at_most]. *)
Definition vc_dimension : R :=
  sup (fun m : {m | exists s : sample Z m, shatters s} => INR (proj1_sig m)).
End Shattering.

(** ** Linear classes *)

(** Every real inner-product space is one of these, in any dimension. *)
Record inner_product_space := {
  vector :> Type;
  origin : vector;
  add_multiple : R -> vector -> vector -> vector;  (* c u + v *)
  inner : vector -> vector -> R;
  inner_origin : forall w, inner origin w = 0;
  inner_linear : forall c u v w,
    inner (add_multiple c u v) w = c * inner u w + inner v w;
  inner_symmetric : forall u v, inner u v = inner v u;
  inner_nonneg : forall u, 0 <= inner u u }.
Arguments inner {_}.
Arguments add_multiple {_}.

Definition norm {V : inner_product_space} (u : V) : R := sqrt (inner u u).

(** A point of R^n is a sequence, of which the first [n] terms count. *)
Definition dot n (w x : nat -> R) : R := sum_below n (fun k => w k * x k).

Definition sign_of (u : R) : R := if Rle_dec 0 u then 1 else -1.

Definition trace {Z} (K : Z -> Z -> R) {m} (s : sample Z m) : R :=
  total (fun z => K z z) s.

Definition kernel_radius {Z} (K : Z -> Z -> R) r := forall z, K z z <= r ^ 2.

(** In each of these, [x z] is the feature vector of the example [z]. *)
Definition linear_class {Z I} (F : I -> Z -> R) r Lambda :=
  exists (V : inner_product_space) (x : Z -> V),
    (forall z, norm (x z) <= r) /\
    forall i, exists w, norm w <= Lambda /\ forall z, F i z = inner w (x z).

Definition kernel_class {Z I} (F : I -> Z -> R) (K : Z -> Z -> R) Lambda :=
  exists (V : inner_product_space) (x : Z -> V),
    (forall z z', K z z' = inner (x z) (x z')) /\
    forall i, exists w, norm w <= Lambda /\ forall z, F i z = inner w (x z).

Definition affine_class {Z I} (F : I -> Z -> R) r Lambda B :=
  exists (G : I -> Z -> R) (b : I -> R), linear_class G r Lambda /\
    forall i, Rabs (b i) <= B /\ forall z, F i z = G i z + b i.

Definition l1_class {Z I} (F : I -> Z -> R) r Lambda n :=
  exists x : Z -> nat -> R,
    (forall z k, (k < n)%nat -> Rabs (x z k) <= r) /\
    forall i, exists w, sum_below n (fun k => Rabs (w k)) <= Lambda /\
      forall z, F i z = dot n w (x z).

Definition canonical_hyperplanes {Z I} (F : I -> Z -> R) r Lambda :=
  exists G : I -> Z -> R, linear_class G r Lambda /\
    forall i z, 1 <= Rabs (G i z) /\ F i z = sign_of (G i z).

Section Hyperplanes.
Context {Z I : Type} (F : I -> Z -> R) (n : nat).

Definition is_hyperplane (x : Z -> nat -> R) (h : Z -> R) w b :=
  forall z, h z = sign_of (dot n w (x z) + b).

Definition fills_space (x : Z -> nat -> R) :=
  forall v, exists z, forall k, (k < n)%nat -> x z k = v k.

(** [F] consists of all the hyperplanes, on the whole of R^n. *)
Definition hyperplanes :=
  exists x, fills_space x /\
    (forall i, exists w b, is_hyperplane x (F i) w b) /\
    (forall w b, exists i, is_hyperplane x (F i) w b).

Definition homogeneous_hyperplanes :=
  exists x, fills_space x /\
    (forall i, exists w, is_hyperplane x (F i) w 0) /\
    (forall w, exists i, is_hyperplane x (F i) w 0).
End Hyperplanes.

(** ** One variable *)

Definition at_most_above_mean {Z} (D : law Z) (X : Z -> R) b :=
  bounded X /\ forall z, X z - D X <= b.

Definition near_mean {Z} (D : law Z) (X : Z -> R) b :=
  forall z, Rabs (X z - D X) <= b.

Definition variance_at_most {Z} (D : law Z) (X : Z -> R) v :=
  D (fun z => (X z - D X) ^ 2) <= v.

(** Used only for [0 < p < 1], where it is finite. At [q = 0] and [q = 1] the
    logarithm of 0 is multiplied by 0, as the convention asks. *)
Definition bernoulli_kl (q p : R) : R :=
  q * ln (q / p) + (1 - q) * ln ((1 - q) / (1 - p)).

(** The largest [p] in [q, 1] with kl(q, p) <= t. For [q < 1], kl(q, 1) is
    infinite. *)
Definition kl_inverse (q t : R) : R :=
  sup (fun p : {p | p = q \/ q < p < 1 /\ bernoulli_kl q p <= t} =>
         proj1_sig p).

(** The probability of at most [k] heads in [m] tosses of a coin of bias [p]. *)
Definition binomial_cdf (m : nat) (p k : R) : R :=
  sum_below (S m) (fun j =>
    indicator (INR j <= k) * (choose (INR m) j * p ^ j * (1 - p) ^ (m - j))).

Definition binomial_inverse (k : R) (m : nat) (delta : R) : R :=
  sup (fun p : {p | 0 <= p <= 1 /\ delta <= binomial_cdf m p k} => proj1_sig p).

Definition errors {Z} y h {m} (s : sample Z m) : R := total (error y h) s.

(** ** Weights, priors and posteriors *)

(** Positive weights that sum to at most 1. They force [I] to be countable. *)
Definition weights {I} (p : I -> R) :=
  (forall i, 0 < p i) /\
  forall l, List.NoDup l -> List.fold_right (fun i sum => p i + sum) 0 l <= 1.

(** A law with a density against the prior [P], and its finite divergence
    KL = E_P [density * ln density]. The density may be unbounded, so both
    integrals are limits of truncations. *)
Record posterior {I} (P : law I) := {
  posterior_law :> law I;
  density : I -> R;
  divergence : R;
  density_nonneg : forall i, 0 <= density i;
  density_limit : forall f, bounded f ->
    Un_cv (fun n => P (fun i => Rmin (density i) (INR n) * f i))
          (posterior_law f);
  divergence_limit :
    Un_cv (fun n => P (fun i =>
             Rmin (density i) (INR n) * ln (Rmin (density i) (INR n))))
          divergence }.
Arguments density {I P}.
Arguments divergence {I P}.

Definition posterior_risk {Z I} (D : law Z) (F : I -> Z -> R) (Q : law I) : R :=
  Q (fun i => D (F i)).

Definition posterior_emp_risk {Z I} (F : I -> Z -> R) (Q : law I) {m}
    (s : sample Z m) : R :=
  Q (fun i => mean (F i) s).

(** ** Martingales and algorithms *)

Section Martingales.
Context {Z : Type} (step : forall k, sample Z k -> law Z).
Context (X : forall k, sample Z k -> Z -> R).

(** After the past [s], the next point is drawn from [step k s]. *)
Fixpoint process m : law (sample Z m) :=
  match m with
  | O => point no_points
  | S k => bind (process k) (fun s =>
           bind (step k s) (fun z => point (z ::: s)))
  end.

Fixpoint martingale_total {m} (s : sample Z m) : R :=
  match s with
  | no_points => 0
  | @add_point _ k z past => X k past z + martingale_total past
  end.

Definition martingale_differences (c : nat -> R) m :=
  forall k past, (k < m)%nat ->
    step k past (X k past) = 0 /\ forall z, Rabs (X k past z) <= c k.
End Martingales.

(** The algorithm [A] picks a member of the class of losses [F]. *)
Definition stable {Z I m} (F : I -> Z -> R) (A : sample Z m -> I) beta :=
  forall k x s z, (k < m)%nat ->
    Rabs (F (A (replace_point k x s)) z - F (A s) z) <= beta.

(** ** Where a textbook assumes measurability

    Like [swappable], each of these is one consequence of Fubini's theorem or
    of countable additivity, which a [law] need not obey. All hold under a law
    of finite support (Regularity.v). *)

(** A variable that is at most 1 and has mean 1 is almost surely 1. *)
Definition regular_variable {Z} (D : law Z) (X : Z -> R) :=
  D X = 1 -> Pr D (fun z => X z < 1) = 0.

(** Point number [j] of [s], or [x] if there is none. *)
Fixpoint point_number {Z m} j (x : Z) (s : sample Z m) : Z :=
  match s with
  | no_points => x
  | @add_point _ k z s' => if Nat.eqb j k then z else point_number j x s'
  end.

(** Exchanging a training point with the test point keeps the mean loss. *)
Definition resamplable {Z I m} (D : law Z) F (A : sample Z m -> I) :=
  forall k, (k < m)%nat ->
    iid D m (fun s => D (fun x =>
      F (A (replace_point k x s)) (point_number k x s)))
    = iid D m (fun s => D (F (A s))).

Definition lipschitz_on_square (g : R -> R -> R) :=
  exists L, forall p q p' q',
    0 <= p <= 1 -> 0 <= q <= 1 -> 0 <= p' <= 1 -> 0 <= q' <= 1 ->
    g p q - g p' q' <= L * (Rabs (p - p') + Rabs (q - q')).

Section Priors.
Context {Z I : Type} (D : law Z) (F : I -> Z -> R) (P : law I) (m : nat).

Definition prior_mean (g : R -> R -> R) (s : sample Z m) : R :=
  P (fun i => g (D (F i)) (mean (F i) s)).

(** Fubini, for a Lipschitz function of the risk and the empirical risk. *)
Definition prior_swappable :=
  forall g, lipschitz_on_square g ->
    iid D m (prior_mean g)
    = P (fun i => iid D m (fun s => g (D (F i)) (mean (F i) s))).

(** Probability is continuous along increasing events made from those. *)
Definition prior_continuous :=
  forall g c delta, (forall n, lipschitz_on_square (g n)) ->
    (forall n s, prior_mean (g n) s <= prior_mean (g (S n)) s) ->
    (forall n, Pr (iid D m) (fun s => c < prior_mean (g n) s) <= delta) ->
    Pr (iid D m) (fun s => exists n, c < prior_mean (g n) s) <= delta.
End Priors.
