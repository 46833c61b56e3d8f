(** * What the theorems mean: covers, networks and algorithms

    The words for covering numbers, the entropy integral, networks, many
    classes and minimisers. KnownValuesClasses.v checks them. *)

From Symbounds Require Export DefinitionsTails.

(** ** Covers and packings of the points [p i], under a distance [d] *)

Definition pseudometric {A} (d : A -> A -> R) :=
  (forall a, d a a = 0) /\ forall a b c, d a b <= d a c + d b c.

(** Each entry of the list is related to each later one. *)
Fixpoint pairwise {A} (P : A -> A -> Prop) (l : list A) : Prop :=
  match l with
  | nil => True
  | cons a rest => (forall b, List.In b rest -> P a b) /\ pairwise P rest
  end.

Section Covers.
Context {A I : Type} (d : A -> A -> R) (p : I -> A) (u : R).

(** The balls are closed, and their centres may be anywhere. *)
Definition is_cover (centres : list A) :=
  forall i, exists c, List.In c centres /\ d (p i) c <= u.

Definition covered N := exists l, INR (length l) <= N /\ is_cover l.

(** The distances in a packing are strictly above [u]. *)
Definition packings_at_most N :=
  forall l, pairwise (fun i j => u < d (p i) (p j)) l -> INR (length l) <= N.
End Covers.

(** Finitely many balls cover the set [I], with their centres in it. *)
Definition coverable {I} (d : I -> I -> R) u :=
  exists l, is_cover d (fun i => i) u l.

(** The least number of such balls. Meaningful when the set is [coverable], so
    each theorem about it has a companion, named [..._at_most], that gives a
    cover. *)
Definition covering_number {I} (d : I -> I -> R) u : R :=
  inf (fun l : {l | is_cover d (fun i => i) u l} => INR (length (proj1_sig l))).

(** [size] is a norm on R^n, or a seminorm. *)
Definition is_norm n (size : (nat -> R) -> R) :=
  forall a b x y w, (forall k, (k < n)%nat -> w k = a * x k + b * y k) ->
    size w <= Rabs a * size x + Rabs b * size y.

Definition norm_distance (size : (nat -> R) -> R) (x y : nat -> R) :=
  size (fun k => x k - y k).

(** The points lie within [r] of one centre. *)
Definition in_ball {A I} (d : A -> A -> R) (p : I -> A) r :=
  exists c, forall i, d (p i) c <= r.

(** [d] is the distance between points [p i] of a ball of radius [r] in R^n. *)
Definition ball_subset {I} (d : I -> I -> R) n r :=
  exists size (p : I -> nat -> R),
    is_norm n size /\ in_ball (norm_distance size) p r /\
    forall i j, d i j = norm_distance size (p i) (p j).

(** ** Covers of a class *)

(** The root mean square of [f - g] on [s]. *)
Definition sample_distance {Z m} (s : sample Z m) (f g : Z -> R) :=
  sqrt (mean (fun z => (f z - g z) ^ 2) s).

(** Each lower sum of a non-increasing [g >= 0] over (a, b] is at most [J]. So
    its integral is, even an improper one. *)
Definition area_at_most (g : R -> R) a b J :=
  forall (u : nat -> R) n, u O <= b -> a <= u n -> (forall k, u (S k) <= u k) ->
    sum_below n (fun k => (u k - u (S k)) * g (u k)) <= J.

Section ClassCovers.
Context {Z I : Type} (F : I -> Z -> R).

(** Each value is [K]-Lipschitz in the index, under the distance [d]. *)
Definition lipschitz_in (d : I -> I -> R) K :=
  forall i j z, Rabs (F i z - F j z) <= K * d i j.

(** In the supremum norm, with centres in the class. *)
Definition uniformly_covered u N :=
  exists l, INR (length l) <= N /\
    forall i, exists j, List.In j l /\ forall z, Rabs (F i z - F j z) <= u.

(** On [s], by centres of root mean square at most [r]. *)
Definition covered_by_small {m} (s : sample Z m) u N r :=
  exists l, INR (length l) <= N /\ is_cover (sample_distance s) F u l /\
    forall g, List.In g l -> sample_distance s g (fun _ => 0) <= r.

(** [ln N(u) <= g u] for [a < u <= b]. *)
Definition entropy_at_most {m} (s : sample Z m) a b (g : R -> R) :=
  forall u, a < u <= b -> covered (sample_distance s) F u (exp (g u)).

(** The integral of [sqrt (ln N(u))] from [a] to [b] is at most [J]. *)
Definition entropy_integral_at_most {m} (s : sample Z m) a b J :=
  exists N : R -> R,
    (forall u, a < u <= b -> covered (sample_distance s) F u (N u)) /\
    area_at_most (fun u => sqrt (ln (N u))) a b J.

(** [ln N(u) <= A^2 / u^2]. *)
Definition inverse_square_entropy {m} (s : sample Z m) A :=
  forall u, 0 < u -> covered (sample_distance s) F u (exp (A ^ 2 / u ^ 2)).
End ClassCovers.

(** ** Other complexities *)

(** With an absolute value, and no factor 2. *)
Definition abs_rad {Z I} (F : I -> Z -> R) {m} (s : sample Z m) : R :=
  signs m (fun sigma => sup (fun i => Rabs (signed_total (F i) s sigma)))
  / INR m.

(** As [lipschitz_image], through maps that fix 0. *)
Definition centred_lipschitz_image {Z I} (G F : I -> Z -> R) K :=
  exists phi, (forall z, lipschitz (phi z) K /\ phi z 0 = 0) /\
    forall i z, G i z = phi z (F i z).

Definition l1_norm n (w : nat -> R) := sum_below n (fun k => Rabs (w k)).
Definition l2_norm n (w : nat -> R) := sqrt (dot n w w).

(** For [h] with values in R^n: one sign for each point and coordinate. *)
Fixpoint vector_signed_total {Z} n (h : Z -> nat -> R) {m} (s : sample Z m)
    : sample (sample bool n) m -> R :=
  match s with
  | no_points => fun _ => 0
  | z ::: s' => fun sigma =>
      indexed_total (fun k b => sign b * h z k) (newest sigma)
      + vector_signed_total n h s' (older sigma)
  end.

Section VectorClasses.
Context {Z I : Type} (H : I -> Z -> nat -> R) (n : nat).

Definition vector_rad {m} (s : sample Z m) : R :=
  iid (signs n) m (fun sigma =>
    sup (fun i => vector_signed_total n (H i) s sigma)) / INR m.

Definition coordinates_bounded :=
  forall k, (k < n)%nat -> pointwise_bounded (fun i z => H i z k).

(** At each example, [G] is a [K]-Lipschitz function of the vector [H]. *)
Definition vector_lipschitz_image (G : I -> Z -> R) K :=
  forall z i j,
    Rabs (G i z - G j z) <= K * norm_distance (l2_norm n) (H i z) (H j z).
End VectorClasses.

(** [K]-Lipschitz in a parameter from the ball of radius [Lambda] in R^n. *)
Definition lipschitz_class {Z I} (F : I -> Z -> R) K Lambda n :=
  exists theta : I -> nat -> R, (forall i, l2_norm n (theta i) <= Lambda) /\
    vector_lipschitz_image (fun i _ => theta i) n F K.

(** ** Networks: one output, no biases, any width *)

Definition relu (u : R) := Rmax 0 u.

Definition two_layer_class {Z I} (F : I -> Z -> R) r Lambda :=
  exists (V : inner_product_space) (x : Z -> V), (forall z, norm (x z) <= r) /\
    forall i, exists width w (u : nat -> V),
      sum_below width (fun j => Rabs (w j) * norm (u j)) <= Lambda /\
      forall z, F i z = dot width w (fun j => relu (inner (u j) (x z))).

Fixpoint running_product (n : nat) (f : nat -> R) : R :=
  match n with O => 1 | S k => f k * running_product k f end.

(** [h] is a unit [d] layers above the units [first]. The weights into a unit
    of layer [k + 1] have an L1 norm of at most [M (k + 1)]. *)
Fixpoint l1_unit {Z} (first : (Z -> R) -> Prop) phi (M : nat -> R) d h :=
  match d with
  | O => first h
  | S k => exists width w (g : nat -> Z -> R), l1_norm width w <= M (S k) /\
      (forall j, (j < width)%nat -> l1_unit first phi M k (g j)) /\
      forall z, h z = dot width w (fun j => phi (g j z))
  end.

(** There are [depth] matrices. [M k] bounds the rows of number [k]. *)
Definition l1_network_class {Z I} (F : I -> Z -> R) r Lambda depth n :=
  exists (x : Z -> nat -> R) phi M,
    (forall z k, (k < n)%nat -> Rabs (x z k) <= r) /\
    lipschitz phi 1 /\ phi 0 = 0 /\
    (forall k, 0 <= M k) /\ running_product depth M <= Lambda /\
    let first h :=
      exists w, l1_norm n w <= M O /\ forall z, h z = dot n w (x z) in
    forall i, l1_unit first phi M (depth - 1) (F i).

(** [h] is a layer of [width] units, made by [d + 1] matrices whose Frobenius
    norms have the product [size]. *)
Fixpoint frobenius_layer {Z} {V : inner_product_space} (x : Z -> V) phi d
    width (h : nat -> Z -> R) size :=
  match d with
  | O => exists u : nat -> V, size = l2_norm width (fun j => norm (u j)) /\
      forall j z, (j < width)%nat -> h j z = inner (u j) (x z)
  | S k => exists inputs g below (W : nat -> nat -> R),
      frobenius_layer x phi k inputs g below /\
      size = l2_norm width (fun j => l2_norm inputs (W j)) * below /\
      forall j z, (j < width)%nat ->
        h j z = dot inputs (W j) (fun l => phi (g l z))
  end.

Definition frobenius_network_class {Z I} (F : I -> Z -> R) r Lambda depth :=
  exists (V : inner_product_space) (x : Z -> V) phi,
    (forall z, norm (x z) <= r) /\ lipschitz phi 1 /\
    (forall c u, 0 <= c -> phi (c * u) = c * phi u) /\
    forall i, exists size, size <= Lambda /\
      frobenius_layer x phi (depth - 1) 1 (fun _ => F i) size.

(** ** Many classes: [h z c] scores the class [c < k], and [y z] is right *)

Section ManyClasses.
Context {Z I : Type} (k : nat) (y : Z -> nat).

Definition class_margin (h : Z -> nat -> R) z :=
  h z (y z)
  - sup (fun c : {c | (c < k)%nat /\ c <> y z} => h z (proj1_sig c)).

Definition multiclass_risk (D : law Z) h :=
  Pr D (fun z => class_margin h z <= 0).

Definition multiclass_margin_loss rho h {m} (s : sample Z m) :=
  mean (fun z => ramp rho (class_margin h z)) s.

(** The scores that any member gives to any one class. *)
Definition class_scores (F : I -> Z -> nat -> R)
    (j : I * {c | (c < k)%nat}) z := F (fst j) z (proj1_sig (snd j)).

(** Each of those is a member of [H]. *)
Definition scores_in {J} (F : I -> Z -> nat -> R) (H : J -> Z -> R) :=
  forall i c, (c < k)%nat -> exists j, forall z, F i z c = H j z.

Definition multiclass_swappable (D : law Z) (F : I -> Z -> nat -> R) m :=
  margin_swappable D (fun _ => 1) (fun i => class_margin (F i)) m.
End ManyClasses.

(** ** Classifiers *)

Definition largest_risk_gap {Z I} (D : law Z) y (F : I -> Z -> R) {m}
    (s : sample Z m) := sup (fun i => risk D y (F i) - emp_risk y (F i) s).

(** Some member makes no error on [s], and at least [c] on [s']. *)
Definition overfits {Z I} y (F : I -> Z -> R) c {m} (s s' : sample Z m) :=
  exists i, errors y (F i) s = 0 /\ c <= errors y (F i) s'.

(** As [swappable]: exchanging points keeps the probability of that event. *)
Definition overfit_swappable {Z I} (D : law Z) y (F : I -> Z -> R) m :=
  forall c sigma,
    iid D m (fun s => Pr (iid D m) (fun s' =>
      overfits y F c (pick sigma s s') (pick sigma s' s)))
    = iid D m (fun s => Pr (iid D m) (fun s' => overfits y F c s s')).

(** ** Minimisers, in a class of losses *)

Section Minimisers.
Context {Z I : Type} (F : I -> Z -> R).

Definition minimises_mean i {m} (s : sample Z m) :=
  forall j, mean (F i) s <= mean (F j) s.

(** The least [beta] that makes [A] [stable], if there is one. So a theorem
    about it has a companion, named [..._at_most], that concludes [stable]. *)
Definition stability_constant {m} (A : sample Z m -> I) : R :=
  sup (fun d : {d | exists k x s z, (k < m)%nat /\
    d = Rabs (F (A (replace_point k x s)) z - F (A s) z)} => proj1_sig d).

(** Member [i] has the weight vector [w i]. *)
Context {V : inner_product_space} (w : I -> V).

(** The weights form a convex set, on which each loss is convex. *)
Definition convex_losses :=
  forall i j t, 0 < t < 1 -> exists l,
    (forall v, inner (w l) v = (1 - t) * inner (w i) v + t * inner (w j) v) /\
    forall z, F l z <= (1 - t) * F i z + t * F j z.

Definition lipschitz_losses K r :=
  forall i j z, Rabs (F i z - F j z) <= K * r * vector_distance (w i) (w j).

Definition regularized_minimiser {m} (A : sample Z m -> I) a :=
  forall s j, mean (F (A s)) s + a * norm (w (A s)) ^ 2
              <= mean (F j) s + a * norm (w j) ^ 2.
End Minimisers.

(** All three, for some weight vectors. *)
Definition regularized_learner {Z I m} (F : I -> Z -> R) (A : sample Z m -> I)
    K r a :=
  exists (V : inner_product_space) (w : I -> V),
    convex_losses F w /\ lipschitz_losses F w K r /\
    regularized_minimiser F w A a.

(** ** Several classes: number [k] is [F k] *)

Section SeveralClasses.
Context {Z K : Type} {I : K -> Type} (F : forall k, I k -> Z -> R).

Definition classes_in_range a b := forall k, class_in_range (F k) a b.
Definition classes_swappable (D : law Z) m := forall k, swappable D (F k) m.
End SeveralClasses.
