"""Model-written answers to lab 1."""

# %% 1 right
n_samples = meats.shape[0]

# %% 1 wrong: two numbers
n_samples = meats.shape

# %% 1 wrong: number of columns
n_samples = meats.shape[1]

# %% 1 wrong: number of cells
n_samples = meats.size

# %% 2 right
X, y = meats.drop(columns=["water", "fat", "protein"]), meats.fat

# %% 2 wrong: should be a table
X, y = channels, "fat"

# %% 2 wrong: holds the target
X, y = meats, meats["fat"]

# %% 2 wrong: from the chemical test
X, y = meats.drop(columns="fat"), meats["fat"]

# %% 2 wrong: one pair of brackets
X, y = meats[channels], meats[["fat"]]

# %% 3 right
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=len(y) - 25, random_state=1)

# %% 3 wrong: wrong order
X_train, y_train, X_test, y_test = train_test_split(X, y, train_size=25, random_state=1)

# %% 3 wrong: has 48 rows
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.25, random_state=1)

# %% 3 wrong: random_state=1
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=25, random_state=2)

# %% 4 right
meter = LinearRegression()
meter.fit(X_train, y_train)
train_rmse = np.sqrt(np.mean((y_train - meter.predict(X_train)) ** 2))

# %% 4 wrong: brackets
meter, train_rmse = LinearRegression, 0

# %% 4 wrong: not fitted
meter, train_rmse = LinearRegression(), 0

# %% 4 wrong: training rows only
meter = LinearRegression().fit(X, y)
train_rmse = root_mean_squared_error(y_train, meter.predict(X_train))

# %% 4 wrong: That is R²
meter = LinearRegression().fit(X_train, y_train)
train_rmse = meter.score(X_train, y_train)

# %% 4 wrong: error on the test rows
meter = LinearRegression().fit(X_train, y_train)
train_rmse = root_mean_squared_error(y_test, meter.predict(X_test))

# %% 5 right
broken_guess = "C"

# %% 5 wrong: with no features
broken_guess = "a"

# %% 5 wrong: more columns than
broken_guess = "b"

# %% 6 right
broken = LinearRegression().fit(noise.loc[y_train.index], y_train)
broken_train_rmse = np.sqrt(np.mean((y_train - broken.predict(noise_train)) ** 2))

# %% 6 wrong: the same model
broken = meter.fit(noise_train, y_train)
broken_train_rmse = root_mean_squared_error(y_train, broken.predict(noise_train))

# %% 6 wrong: real channels
broken = LinearRegression().fit(X_train, y_train)
broken_train_rmse = root_mean_squared_error(y_train, broken.predict(X_train))

# %% 6 wrong: must also *predict*
broken = LinearRegression().fit(noise_train, y_train)
broken_train_rmse = root_mean_squared_error(y_train, broken.predict(X_train))

# %% 6 wrong: That is R²
broken = LinearRegression().fit(noise_train, y_train)
broken_train_rmse = broken.score(noise_train, y_train)

# %% 7 right
baseline_rmse = np.sqrt(np.mean((y_test - y_train.mean()) ** 2))

# %% 7 wrong: mean of the *test* rows
guesses = DummyRegressor().fit(X_test, y_test).predict(X_test)
baseline_rmse = root_mean_squared_error(y_test, guesses)

# %% 7 wrong: on the training rows
guesses = DummyRegressor().fit(X_train, y_train).predict(X_train)
baseline_rmse = root_mean_squared_error(y_train, guesses)

# %% 7 wrong: Take its root
baseline_rmse = np.mean((y_test - y_train.mean()) ** 2)

# %% 7 right
guesses = DummyRegressor().fit(X_train, y_train).predict(X_test)
baseline_rmse = round(root_mean_squared_error(y_test, guesses), 2)

# %% 7 wrong: That is R²
baseline_rmse = DummyRegressor().fit(X_train, y_train).score(X_test, y_test)

# %% 8 right
test_rmse = np.sqrt(np.mean((meter.predict(X_test) - y_test) ** 2))
broken_test_rmse = np.sqrt(np.mean((broken.predict(noise_test) - y_test) ** 2))

# %% 8 wrong: fitted again
test_rmse = root_mean_squared_error(y_test, meter.fit(X_test, y_test).predict(X_test))
broken_test_rmse = root_mean_squared_error(y_test, broken.predict(noise_test))

# %% 8 wrong: is a training error
test_rmse, broken_test_rmse = train_rmse, broken_train_rmse

# %% 8 wrong: Give it `noise_test`
test_rmse = root_mean_squared_error(y_test, meter.predict(X_test))
broken_test_rmse = root_mean_squared_error(y_test, broken.predict(X_test))

# %% 9 right
_, test_ax = plt.subplots()
test_ax.plot(y_test, broken.predict(noise_test), "x", y_test, meter.predict(X_test), "o")
test_ax.set(xlabel="True", ylabel="Predicted")

# %% 9 wrong: swapped
_, test_ax = plt.subplots()
test_ax.scatter(meter.predict(X_test), y_test)
test_ax.set(xlabel="True", ylabel="Predicted")

# %% 9 wrong: predictions of `broken`
_, test_ax = plt.subplots()
test_ax.scatter(y_test, meter.predict(X_test))
test_ax.set(xlabel="True", ylabel="Predicted")

# %% 9 wrong: the training samples
_, test_ax = plt.subplots()
test_ax.scatter(y_train, meter.predict(X_train))
test_ax.set(xlabel="True", ylabel="Predicted")

# %% 9 wrong: from `noise_test`
_, test_ax = plt.subplots()
test_ax.scatter(y_test, meter.predict(X_test))
test_ax.scatter(y_test, broken.predict(X_test))
test_ax.set(xlabel="True", ylabel="Predicted")

# %% 9 wrong: labels are swapped
_, test_ax = plt.subplots()
test_ax.scatter(y_test, broken.predict(noise_test), label="meter")
test_ax.scatter(y_test, meter.predict(X_test), label="broken meter")
test_ax.set(xlabel="Measured", ylabel="Predicted")

# %% 10 right
my_channels = ["x_001", "x_016", "x_031", "x_046", "x_061", "x_076", "x_091"]

# %% 10 right
my_channels = X.columns[::10]

# %% 10 wrong: list of names
my_channels = [1, 20, 40]

# %% 10 wrong: ten at most
my_channels = channels[::5]

# %% 10 wrong: try others
my_channels = channels[:2]
